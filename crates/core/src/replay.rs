//! The chooser that follows a schedule.

use hexloop_trace::{Departure, Schedule};

use crate::{ChoiceKind, ChoicePoint, Chooser};

/// A count and a digest of the choice points passed so far, seeded with the program's code.
#[derive(Clone, Copy, Debug)]
pub struct Trail {
    /// How many points of the first series have been passed. Only they go into the digest.
    pub points: u32,
    /// The same for each later series.
    later_points: [u32; Departure::SERIES as usize - 1],
    digest: u32,
}

impl Trail {
    /// White space is left out, so a file keeps its schedules whatever its line endings.
    pub fn new(code: &str) -> Self {
        let mut trail = Self { points: 0, later_points: Default::default(), digest: 0 };
        for character in code.chars().filter(|&it| !it.is_whitespace() && it != '\u{feff}') {
            trail.mix(character.into());
        }
        trail
    }

    /// What [`Departure::point`] is for the next choice point, if that is of this kind.
    pub fn next_point(&self, kind: ChoiceKind) -> u32 {
        match kind.series() {
            0 => self.points,
            series => Departure::point_in(series, self.later_points[series as usize - 1]),
        }
    }

    pub fn pass(&mut self, kind: ChoiceKind) {
        match kind.series() {
            0 => {
                self.points += 1;
                self.mix(kind as u32);
            }
            series => self.later_points[series as usize - 1] += 1,
        }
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
    /// The departures still to be taken, in reverse order.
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
        let index = self.trail.next_point(point.kind);
        self.trail.pass(point.kind);
        let Some(departure) = self.remaining.pop_if(|departure| departure.point == index) else { return 0 };
        self.misfit |= !point.accepts(departure.answer);
        self.misfit |= self.remaining.is_empty() && self.trail.fingerprint() != self.fingerprint;
        departure.answer
    }
}
