//! Random timings. Each run first draws its own habits, so that the runs differ in kind and not only in detail.
//!
//! As in PCT (Burckhardt et al., 2010), a chain of callbacks has a priority, and a few points chosen at random hold a
//! chain back. Here a priority is a pace, and being held back is a long delay, so every order is one that a clock gives.

use fastrand::Rng;
use hexloop_core::{ChoiceKind, ChoicePoint, RANDOM_PARTS};

use crate::{
    plan::{Class, Key, Point, Strategy, mix},
    trial::{Trial, Verdict},
};

/// About one trip through the pool.
const SHORTEST_DELAY: f64 = 20.0;
/// Even a program that is over at once has first uses and timers of a few milliseconds.
const LEAST_SPAN: f64 = 5_000.0;
/// For a program that may compare clock readings with an expiry of its own.
const LONGEST_STALL: f64 = 1_800_000_000.0;

/// The sizes of a program, taken from its likely run. Times are microseconds.
#[derive(Clone)]
pub struct Scales {
    /// A delay this long outlasts all else that the likely run does.
    pub span: f64,
    /// The distinct delays of its timers, among them timeouts that never fire.
    pub timers: Vec<f64>,
    io_points: usize,
    stall_points: usize,
    /// Sockets have timeouts of their own, which a very long stall would trip in any program.
    may_stall_long: bool,
}

impl Scales {
    pub fn of(likely: &Trial) -> Self {
        let course = &likely.course;
        let count = |class| course.points.iter().filter(|point| point.class == class).count();
        let mut delays: Vec<_> = course.timers.values().copied().collect();
        delays.sort_unstable();
        delays.dedup();
        let busy = if course.has_sockets { likely.trace.duration.min(100_000) } else { 0 }.max(course.busy_micros);
        // A program that never ends would otherwise set no scale at all.
        let busy = if likely.verdict == Verdict::Listening { busy.min(1_000_000) } else { busy };
        Self {
            span: (busy as f64).max(LEAST_SPAN),
            timers: delays.into_iter().map(|ms| f64::from(ms) * 1000.0).collect(),
            io_points: count(Class::Io) + count(Class::Wait),
            stall_points: count(Class::Stall),
            may_stall_long: likely.trace.read_clock && !course.has_sockets,
        }
    }

    /// A delay of any order of magnitude, or one about as long as a timer.
    pub fn any_delay(&self, rng: &mut Rng) -> f64 {
        match rng.choice(&self.timers) {
            Some(timer) if rng.u8(..3) == 0 => timer * 1.5 * rng.f64(),
            _ if rng.u8(..4) == 0 => self.span * 1.2 * rng.f64(),
            _ => any_magnitude(rng, SHORTEST_DELAY, 2.0 * self.span),
        }
    }
}

/// Each doubling between the two bounds is about as likely as any other.
pub fn any_magnitude(rng: &mut Rng, least: f64, most: f64) -> f64 {
    let doublings = ((most / least) as u64).max(2).ilog2();
    least * (1_u64 << rng.u32(..doublings)) as f64 * (1.0 + rng.f64())
}

/// How the I/O of a run goes, apart from the points that hold a chain back.
#[derive(Clone, Copy)]
enum Pace {
    Likely,
    /// Every operation takes up to this long.
    Even(f64),
    /// The same, but some take many times as long.
    Erratic(f64),
    /// Each chain has a pace of its own: this, or a multiple of it.
    ByPriority(f64, Key),
}

pub struct Sampler {
    rng: Rng,
    scales: Scales,
    pace: Pace,
    /// The chances that a point holds its chain back, stalls the thread, or takes one of its few alternatives.
    hold_back: f64,
    stall: f64,
    quirk: f64,
    /// The chances that a random value is put at the bottom of its range, and at the top.
    low: f64,
    high: f64,
    /// The chance that a random value is put right beside an earlier one, as when two ids collide.
    echo: f64,
    parts_so_far: Vec<u32>,
}

impl Sampler {
    pub fn new(scales: &Scales, seed: Key) -> Self {
        let mut rng = Rng::with_seed(seed);
        let unit = any_magnitude(&mut rng, SHORTEST_DELAY, scales.span);
        let pace = match rng.u8(..8) {
            0 | 1 => Pace::Likely,
            2 | 3 => Pace::Even(unit),
            4 | 5 => Pace::Erratic(unit),
            _ => Pace::ByPriority(unit, rng.u64(..)),
        };
        let mut one_of = |values: &[f64]| values[rng.usize(..values.len())];
        let among = |expected: f64, points: usize| (expected / points.max(1) as f64).min(0.5);
        let ends = [0.0, 0.0, 0.05, 0.1, 0.2, 0.3, 0.45];
        Self {
            hold_back: among(one_of(&[1.0, 2.0, 3.0, 4.0]), scales.io_points),
            stall: among(one_of(&[0.0, 0.0, 1.0, 2.0, 4.0]), scales.stall_points),
            quirk: one_of(&[0.0, 0.5]),
            low: one_of(&ends),
            high: one_of(&ends),
            echo: one_of(&[0.0, 0.0, 0.0, 0.0, 0.2, 0.7]),
            parts_so_far: Vec::new(),
            rng,
            scales: scales.clone(),
            pace,
        }
    }

    pub fn without_stalls(self) -> Self {
        Self { stall: 0.0, ..self }
    }

    /// None leaves the point as it is in the likely run.
    fn io_delay(&mut self, chain: Key) -> Option<f64> {
        let rng = &mut self.rng;
        let holds_back = rng.f64() < self.hold_back;
        let operations = self.scales.io_points.max(4) as f64;
        match self.pace {
            Pace::Likely => holds_back.then(|| self.scales.any_delay(rng)),
            _ if holds_back && rng.u8(..4) == 0 => Some(self.scales.any_delay(rng)),
            Pace::Even(unit) | Pace::Erratic(unit) | Pace::ByPriority(unit, _) if holds_back => {
                Some(self.within_reach(unit, operations))
            }
            Pace::Even(unit) => Some(unit * rng.f64()),
            Pace::Erratic(unit) => Some((unit * 0.2 / rng.f64().max(0.01)).min(self.longest())),
            Pace::ByPriority(unit, salt) => Some(unit * (1 << (mix(salt, chain) % 6)) as f64 * rng.f64() / 8.0),
        }
    }

    /// A delay in which any number of the other operations may come and go.
    fn within_reach(&mut self, unit: f64, operations: f64) -> f64 {
        (unit * any_magnitude(&mut self.rng, 1.0, operations)).min(self.longest())
    }

    /// Longer delays would mostly trip the timeouts of Node's own sockets.
    fn longest(&self) -> f64 {
        8.0 * self.scales.span
    }

    fn stall(&mut self) -> f64 {
        if self.scales.may_stall_long && self.rng.u8(..3) == 0 {
            return any_magnitude(&mut self.rng, 1000.0, LONGEST_STALL);
        }
        self.scales.any_delay(&mut self.rng)
    }

    /// The part of its range, from 1.
    fn random_part(&mut self) -> u32 {
        let earlier = self.rng.choice(&self.parts_so_far).copied().filter(|_| self.rng.f64() < self.echo);
        let part = earlier.unwrap_or_else(|| self.fresh_part());
        self.parts_so_far.push(part);
        part
    }

    fn fresh_part(&mut self) -> u32 {
        let side = self.rng.f64();
        // Mostly near the end and not at it, so that values at one end still come in any order.
        let reach = RANDOM_PARTS >> self.rng.u32(3..=14);
        let from_end = self.rng.u32(..reach);
        if side < self.low {
            1 + from_end
        } else if side < self.low + self.high {
            RANDOM_PARTS - from_end
        } else {
            self.rng.u32(1..=RANDOM_PARTS)
        }
    }
}

impl Strategy for Sampler {
    fn answer(&mut self, point: Point, choice: &ChoicePoint<'_>) -> u32 {
        match point.class {
            Class::Io | Class::Wait => self.io_delay(point.chain).map_or(0, |delay| point.answer_for(delay)),
            Class::Stall if self.rng.f64() < self.stall => point.answer_for(self.stall()),
            Class::Random => self.random_part(),
            Class::Quirk if point.kind == ChoiceKind::EarlyWork => self.rng.u32(..2),
            Class::Quirk if point.kind == ChoiceKind::ThreadHaste => u32::from(self.rng.f64() < self.quirk),
            Class::Quirk if self.rng.f64() < self.quirk => {
                self.rng.choice(choice.alternatives(u32::MAX)).map_or(0, |alternative| alternative.answer)
            }
            Class::Stall | Class::Quirk => 0,
        }
    }
}
