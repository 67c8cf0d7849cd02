//! One timing to try, and the chooser that follows it and collects the timings one departure further.

use hexloop_core::{Alternative, ChoiceKind, ChoicePoint, Chooser, Trail};
use hexloop_trace::{Departure, Schedule};

/// A departure, with what is known of it.
#[derive(Clone, Copy)]
pub struct Deviation {
    pub kind: ChoiceKind,
    pub alternative: Alternative,
    /// The index of the journal entry in which it is taken.
    pub entry: usize,
    /// With its own choice point passed.
    trail: Trail,
}

#[derive(Clone, Default)]
pub struct Timing(pub Vec<Deviation>);

impl Timing {
    pub fn slack_ms(&self) -> u32 {
        self.0.iter().map(|deviation| deviation.alternative.slack_ms).sum()
    }

    pub fn and(&self, deviation: Deviation) -> Self {
        Self([&self.0[..], &[deviation]].concat())
    }

    pub fn schedule(&self) -> Schedule {
        let departure =
            |taken: &Deviation| Departure { point: taken.trail.points - 1, answer: taken.alternative.answer };
        let fingerprint = self.0.last().map_or(0, |last| last.trail.fingerprint());
        Schedule { departures: self.0.iter().map(departure).collect(), fingerprint }
    }
}

pub struct Walker<'a> {
    ahead: &'a [Deviation],
    trail: Trail,
    slack_left: u32,
    /// The journal entry being applied.
    pub entry: usize,
    /// Whether a delay here can change anything.
    pub delays_matter: bool,
    /// The further departures that were open since this was last emptied.
    pub offered: Vec<Deviation>,
}

impl<'a> Walker<'a> {
    pub fn new(timing: &'a Timing, trail: Trail, slack_ms: u32) -> Self {
        let slack_left = slack_ms - timing.slack_ms();
        Self { ahead: &timing.0, trail, slack_left, entry: 0, delays_matter: false, offered: Vec::new() }
    }

    /// Whether it has taken all its departures. Until then it retraces the walk that it came from.
    pub fn is_on_new_ground(&self) -> bool {
        self.ahead.is_empty()
    }
}

impl Chooser for Walker<'_> {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        self.trail.pass(point.kind);
        if let Some((next, rest)) = self.ahead.split_first() {
            if next.trail.points != self.trail.points {
                return 0;
            }
            self.ahead = rest;
            return next.alternative.answer;
        }
        if self.delays_matter {
            // Each other reading needs a run of the engine, and the steps between change only its digits.
            let worth_trying = |alternative: &Alternative| {
                point.kind != ChoiceKind::ClockRead || [1, self.slack_left].contains(&alternative.slack_ms)
            };
            let deviate =
                |alternative| Deviation { kind: point.kind, alternative, entry: self.entry, trail: self.trail };
            self.offered.extend(point.alternatives(self.slack_left).into_iter().filter(worth_trying).map(deviate));
        }
        0
    }
}
