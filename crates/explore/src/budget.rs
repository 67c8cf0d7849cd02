//! The limit on a search's total work, counted in statements or their equivalent.

use hexloop_runtime::Host;
use hexloop_trace::SearchLimit;

/// About half a second natively.
const TOTAL_WORK: u64 = 12_000_000;
/// A backstop for slow machines, and for work that counts for less than it costs.
const REAL_MILLIS: f64 = 2000.0;

/// Starting and freeing an engine.
pub const ENGINE_WORK: u64 = 6000;
/// One journal entry applied to the core.
pub const ENTRY_WORK: u64 = 2;
/// Keeping one timing for later.
pub const TIMING_WORK: u64 = 10;

pub struct Budget {
    spent: u64,
    real_clock: Option<(fn() -> f64, f64)>,
}

impl Budget {
    pub fn new(host: Host) -> Self {
        Self { spent: 0, real_clock: host.real_clock.map(|read| (read, read() + REAL_MILLIS)) }
    }

    pub fn remaining(&self) -> u64 {
        TOTAL_WORK.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, work: u64) -> Result<(), SearchLimit> {
        self.spent = self.spent.saturating_add(work);
        if self.spent > TOTAL_WORK { Err(SearchLimit::Work) } else { Ok(()) }
    }

    /// The real time left, where there is a clock.
    pub fn millis_left(&self) -> Result<Option<u64>, SearchLimit> {
        let left = self.real_clock.map(|(read, deadline)| deadline - read());
        if left.is_some_and(|left| left <= 0.0) { Err(SearchLimit::Work) } else { Ok(left.map(|left| left as u64)) }
    }
}
