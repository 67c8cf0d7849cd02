//! Aims a delay instead of guessing it. One run holds a job, an event or a wait back until all else has happened, and so
//! shows each moment at which it could have ended. The next runs let it end at those moments, one after another.

use fastrand::Rng;

use crate::{
    plan::{Class, Move, Plan, Point},
    sampling::Scales,
    steering::Course,
};

pub struct Sweep {
    /// The rest of the run's timing.
    others: Vec<Move>,
    point: Point,
    /// How long it is held at first, in microseconds.
    hold: f64,
}

impl Sweep {
    /// Sweeps the point with this number among those of a run, counting round and round. Also gives the round.
    pub fn of(course: &Course, number: usize, scales: &Scales) -> Option<(Self, usize)> {
        let points: Vec<_> =
            course.points.iter().filter(|point| matches!(point.class, Class::Io | Class::Wait)).collect();
        let point = *points[number.checked_rem(points.len())?];
        let others = course.plan.0.iter().copied().filter(|taken| taken.point.key != point.key).collect();
        let hold = 2.0 * scales.span.max(course.delayed_micros as f64).min(4.0 * scales.span);
        Some((Self { others, point, hold }, number / points.len()))
    }

    pub fn held(&self) -> Plan {
        self.lasting(self.hold)
    }

    /// A plan for each moment of the held run, in an order that `rng` decides.
    pub fn releases(&self, held: &Course, rng: &mut Rng) -> impl Iterator<Item = Plan> + use<'_> {
        let due = self.point.due_micros;
        let delays = held.callback_times.iter().filter_map(|time| (time + 1).checked_sub(due));
        let mut delays: Vec<_> = delays.filter(|&delay| delay > 0 && (delay as f64) < self.hold).collect();
        delays.dedup_by_key(|delay| self.point.answer_for(*delay as f64));
        rng.shuffle(&mut delays);
        delays.into_iter().map(|delay| self.lasting(delay as f64))
    }

    fn lasting(&self, micros: f64) -> Plan {
        let own = Move { point: self.point, answer: self.point.answer_for(micros) };
        Plan([&self.others[..], &[own]].concat())
    }
}
