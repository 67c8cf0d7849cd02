//! The chooser that follows a schedule.

use hexloop_trace::{Departure, Schedule};

use crate::{ChoiceKind, ChoicePoint, Chooser};

/// A count and a digest of the choice points passed so far, seeded with the program's code.
#[derive(Clone, Copy, Debug)]
pub struct Trail {
    pub points: u32,
    digest: u32,
}

impl Trail {
    /// White space is left out, so a file keeps its schedules whatever its line endings.
    pub fn new(code: &str) -> Self {
        let mut trail = Self { points: 0, digest: 0 };
        code.chars().filter(|&c| !c.is_whitespace() && c != '\u{feff}').for_each(|c| trail.mix(c.into()));
        trail
    }

    pub fn pass(&mut self, kind: ChoiceKind) {
        self.points += 1;
        self.mix(kind as u32);
    }

    pub fn fingerprint(self) -> u16 {
        (self.digest >> 16) as u16
    }

    /// Stored tokens depend on this function, so it cannot be the standard library's unspecified hasher.
    fn mix(&mut self, value: u32) {
        self.digest = (self.digest.rotate_left(5) ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b1);
    }
}

pub struct Replay {
    /// The next one last.
    remaining: Vec<Departure>,
    fingerprint: u16,
    trail: Trail,
    misfit: bool,
}

impl Replay {
    pub fn new(schedule: &Schedule, code: &str) -> Self {
        let remaining = schedule.departures.iter().rev().copied().collect();
        Self { remaining, fingerprint: schedule.fingerprint, trail: Trail::new(code), misfit: false }
    }

    /// Whether the run so far has taken the whole schedule, at the choice points that it was made for.
    pub fn fitted(&self) -> bool {
        self.remaining.is_empty() && !self.misfit
    }
}

impl Chooser for Replay {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        let index = self.trail.points;
        self.trail.pass(point.kind);
        let Some(departure) = self.remaining.pop_if(|departure| departure.point == index) else { return 0 };
        self.misfit |= !point.accepts(departure.answer);
        self.misfit |= self.remaining.is_empty() && self.trail.fingerprint() != self.fingerprint;
        departure.answer
    }
}
