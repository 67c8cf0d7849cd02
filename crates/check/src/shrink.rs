//! Reduces a run to the fewest and smallest departures that still show its fault.

use fastrand::Rng;
use hexloop_core::RANDOM_PARTS;

use crate::{
    plan::{Class, Move, Plan},
    sampling::Scales,
};

const MOST_RUNS: u32 = 600;
/// How many tries in a row may fail to trade two departures for one.
const TRIES_TO_MERGE: u32 = 50;

/// Runs a plan. If the fault shows, it gives the moves that the run took.
pub type Test<'a> = &'a mut dyn FnMut(Plan) -> Option<Plan>;

struct Shrinker<'a> {
    best: Plan,
    test: Test<'a>,
    may_go_on: &'a dyn Fn() -> bool,
    runs_left: u32,
}

/// The last plan for which `test` holds is the result. Unless time runs out, none of its departures can be dropped.
pub fn shrink(plan: Plan, scales: &Scales, test: Test<'_>, may_go_on: &dyn Fn() -> bool) {
    let mut shrinker = Shrinker { best: plan, test, may_go_on, runs_left: MOST_RUNS };
    shrinker.drop_classes();
    shrinker.drop_moves();
    shrinker.merge_moves(scales);
    shrinker.shorten_delays();
    shrinker.drop_moves();
}

impl Shrinker<'_> {
    fn keep_if_faulty(&mut self, moves: Vec<Move>) -> bool {
        if self.runs_left == 0 || !(self.may_go_on)() {
            return false;
        }
        self.runs_left -= 1;
        (self.test)(Plan(moves)).map(|taken| self.best = taken).is_some()
    }

    /// Stalls go first, since slow I/O is the likelier story.
    fn drop_classes(&mut self) {
        for class in [Class::Stall, Class::Quirk, Class::Random, Class::Io] {
            let others: Vec<_> = self.best.0.iter().copied().filter(|it| it.point.class != class).collect();
            if others.len() < self.best.0.len() {
                self.keep_if_faulty(others);
            }
        }
    }

    /// Drops ever smaller stretches, as delta debugging does.
    fn drop_moves(&mut self) {
        let mut stretch = self.best.0.len().div_ceil(2);
        while stretch > 0 {
            let before = self.best.0.len();
            let mut end = before;
            while end > 0 {
                let start = end.saturating_sub(stretch);
                self.keep_if_faulty([&self.best.0[..start], &self.best.0[end..]].concat());
                end = start.min(self.best.0.len());
            }
            if stretch > 1 || self.best.0.len() == before {
                stretch /= 2;
            }
        }
    }

    /// Several departures often add up to what one of another size would do.
    fn merge_moves(&mut self, scales: &Scales) {
        let mut rng = Rng::with_seed(0);
        let mut failed_tries = 0;
        while self.best.0.len() > 1 && failed_tries < TRIES_TO_MERGE {
            let mut moves = self.best.0.clone();
            let gone = moves.remove(rng.usize(..moves.len()));
            let gone = gone.point.micros_of(gone.answer) as f64;
            if rng.u8(..3) == 0 {
                moves.retain(|_| rng.bool());
            }
            let index = rng.usize(..moves.len().max(1));
            if let Some(Move { point, answer }) = moves.get_mut(index) {
                let own = point.micros_of(*answer) as f64;
                *answer = match (point.class, rng.u8(..4)) {
                    (Class::Quirk, _) => *answer,
                    (Class::Random, 0) => 1,
                    (Class::Random, 1) => RANDOM_PARTS,
                    (Class::Random, _) => rng.u32(1..=RANDOM_PARTS),
                    (_, 0) => point.answer_for(own + gone),
                    (_, 1) => point.answer_for((own - gone).abs()),
                    (_, 2) => point.answer_for(own * 2.0 * rng.f64()),
                    _ => point.answer_for(scales.any_delay(&mut rng)),
                };
            }
            failed_tries += 1;
            if self.keep_if_faulty(moves) {
                failed_tries = 0;
                self.drop_moves();
            }
        }
    }

    /// Gives each delay the least round size that works, supposing that those between it and the present one do too.
    fn shorten_delays(&mut self) {
        for Move { point, answer } in self.best.0.clone() {
            let micros = point.micros_of(answer);
            let least = if point.class == Class::Wait { 1000 } else { 10 };
            let decades = std::iter::successors(Some(least), |decade: &u64| decade.checked_mul(10));
            let sizes = decades.flat_map(|decade| (1..10).map(move |digit| decade.saturating_mul(digit)));
            let sizes: Vec<_> = sizes.take_while(|&size| size < micros).collect();
            let mut untried = &sizes[..];
            while !untried.is_empty() {
                let middle = untried.len() / 2;
                let mut moves = self.best.0.clone();
                let Some(own) = moves.iter_mut().find(|it| it.point.key == point.key) else { break };
                own.answer = point.answer_for(untried[middle] as f64);
                untried = if self.keep_if_faulty(moves) { &untried[..middle] } else { &untried[middle + 1..] };
            }
        }
    }
}
