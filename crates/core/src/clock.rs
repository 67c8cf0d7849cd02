//! The virtual clock.

/// Time since the process began, or a length of it.
pub type Nanos = u64;
/// The whole milliseconds that timers count in.
pub(crate) type Millis = u64;

pub const MILLI: Nanos = 1_000_000;

/// Where a wait of uncertain length ends within its millisecond. Ending early in it keeps the next boundary from
/// falling between two neighbouring statements by accident, which would make a rare order the default one.
const AFTER_BOUNDARY: Nanos = 50_000;

/// When the entry file begins to load.
pub const START: Nanos = 25 * MILLI + AFTER_BOUNDARY;

/// It only moves forward.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Clock(Nanos);

impl Clock {
    pub fn new() -> Self {
        Self(START)
    }

    pub fn now(self) -> Nanos {
        self.0
    }

    pub fn millis(self) -> Millis {
        self.0 / MILLI
    }

    pub fn spend(&mut self, nanos: Nanos) {
        self.0 = self.0.saturating_add(nanos);
    }

    pub fn spin(&mut self, nanos: Nanos) {
        let until = self.0.saturating_add(nanos);
        self.cross(1);
        self.0 = self.0.min(until);
    }

    pub fn advance_to(&mut self, time: Nanos) {
        self.0 = self.0.max(time);
    }

    pub fn advance_to_millis(&mut self, millis: Millis) {
        self.advance_to(millis.saturating_mul(MILLI).saturating_add(AFTER_BOUNDARY));
    }

    /// Moves just past that many millisecond boundaries.
    pub fn cross(&mut self, boundaries: u64) {
        if boundaries > 0 {
            self.advance_to_millis(self.millis() + boundaries);
        }
    }
}
