//! The plans with one departure, the most telling first.

use fastrand::Rng;
use hexloop_core::RANDOM_PARTS;

use crate::{
    plan::{Class, Move, Point},
    sampling::Scales,
};

/// How many of the program's timers a delay is made to outlast.
const TIMERS_OUTLASTED: usize = 3;

/// First each point at its extreme, then each at other sizes, and stalls after the rest. The seed orders each group.
pub fn singles(points: &[Point], scales: &Scales, seed: u64) -> Vec<Move> {
    let mut ranked: Vec<(usize, Move)> = Vec::new();
    for &point in points {
        let first_rank = if point.class == Class::Stall { 2 } else { 0 };
        let answers = answers(point, scales).into_iter().enumerate();
        ranked.extend(answers.map(|(rank, answer)| (first_rank + rank, Move { point, answer })));
    }
    Rng::with_seed(seed).shuffle(&mut ranked);
    let ranks = ranked.iter().map(|&(rank, _)| rank).max().unwrap_or(0);
    let of_rank = |wanted| ranked.iter().filter(move |&&(rank, _)| rank == wanted).map(|&(_, single)| single);
    (0..=ranks).flat_map(of_rank).collect()
}

fn answers(point: Point, scales: &Scales) -> Vec<u32> {
    match point.class {
        Class::Random => vec![1, RANDOM_PARTS, RANDOM_PARTS / 2],
        Class::Quirk => vec![1],
        Class::Io | Class::Wait | Class::Stall => {
            let shortest = if point.class == Class::Stall { 1000.0 } else { 100.0 };
            let timeouts = scales.timers.iter().filter(|&&timer| timer > scales.span).take(TIMERS_OUTLASTED);
            let past_timeouts = timeouts.map(|timer| timer + 2.0 * scales.span);
            let delays = [2.0 * scales.span, shortest, scales.span / 3.0].into_iter().chain(past_timeouts);
            delays.map(|delay| point.answer_for(delay)).collect()
        }
    }
}
