//! One timing to try, and the chooser that follows it and collects the departures that could come next.

use hexloop_core::{Alternative, ChoiceKind, ChoicePoint, Chooser, Trail};
use hexloop_trace::{Departure, Schedule};

/// A departure, with what the search knows of it.
#[derive(Clone, Copy)]
pub struct KnownDeparture {
    pub kind: ChoiceKind,
    pub alternative: Alternative,
    /// The index of the journal entry in which it is taken. Like the subject of the alternative, it holds only once the
    /// timing has been [fitted](crate::simplify::refit) to a journal.
    pub entry: usize,
    pub point: u32,
    /// The fingerprint of a schedule that ends with it.
    pub fingerprint: u16,
}

impl KnownDeparture {
    /// `trail` has just passed the point.
    pub fn new(kind: ChoiceKind, alternative: Alternative, point: u32, trail: Trail) -> Self {
        Self { kind, alternative, entry: 0, point, fingerprint: trail.fingerprint() }
    }
}

#[derive(Clone, Default)]
pub struct Timing(pub Vec<KnownDeparture>);

impl Timing {
    pub fn slack_ms(&self) -> u32 {
        self.0.iter().map(|departure| departure.alternative.slack_ms).sum()
    }

    pub fn and(&self, departure: KnownDeparture) -> Self {
        Self([&self.0[..], &[departure]].concat())
    }

    pub fn schedule(&self) -> Schedule {
        let departure = |known: &KnownDeparture| Departure { point: known.point, answer: known.alternative.answer };
        let fingerprint = self.0.last().map_or(0, |last| last.fingerprint);
        Schedule { departures: self.0.iter().map(departure).collect(), fingerprint }
    }
}

pub struct Follower<'a> {
    /// The departures still to be taken.
    ahead: &'a [KnownDeparture],
    trail: Trail,
    pub slack_left: u32,
    /// Whether to collect the departures that are open.
    pub collects: bool,
    /// The further departures that were open since this was last emptied.
    pub open: Vec<KnownDeparture>,
}

impl<'a> Follower<'a> {
    pub fn new(timing: &'a Timing, trail: Trail, slack_ms: u32) -> Self {
        let slack_left = slack_ms - timing.slack_ms();
        Self { ahead: &timing.0, trail, slack_left, collects: false, open: Vec::new() }
    }

    pub fn departures_left(&self) -> usize {
        self.ahead.len()
    }
}

impl Chooser for Follower<'_> {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        let number = self.trail.next_point(point.kind);
        self.trail.pass(point.kind);
        // Up to its last departure, a timing retraces the one that it came from.
        if let Some((next, rest)) = self.ahead.split_first() {
            if next.point != number {
                return 0;
            }
            self.ahead = rest;
            return next.alternative.answer;
        }
        if self.collects {
            for alternative in point.alternatives(self.slack_left) {
                self.open.push(KnownDeparture::new(point.kind, alternative, number, self.trail));
            }
        }
        0
    }
}
