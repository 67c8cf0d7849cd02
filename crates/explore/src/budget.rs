//! The limit on a search's total work, counted in statements or their equivalent.

use hexloop_runtime::Host;
use hexloop_trace::{Limits, SearchLimit};

/// About half a second natively.
const TOTAL_WORK: u64 = 12_000_000;
/// How much of it may go on other clock readings. Most programs only print theirs, and each needs a run of the engine.
const WORK_ON_READINGS: u64 = 3_000_000;
/// What may be spent on top of it to take needless departures out of the outcomes' timings.
const WORK_ON_SIMPLIFYING: u64 = 1_000_000;

/// Starting and freeing an engine.
pub const ENGINE_WORK: u64 = 6000;
/// One journal entry applied to the core.
pub const ENTRY_WORK: u64 = 2;
/// Keeping one timing for later.
pub const TIMING_WORK: u64 = 10;

pub struct Budget {
    spent: u64,
    allowed: u64,
    /// The real clock, and its reading at which the search must end.
    real_clock: Option<(fn() -> f64, f64)>,
}

impl Budget {
    /// The limit on real time is a backstop for slow machines, and for work that counts for less than it costs. A search
    /// gets half of what one run may take, since it comes on top of that run.
    pub fn new(host: Host, limits: &Limits) -> Self {
        let real_clock = host.real_clock.map(|read| (read, read() + limits.real_millis as f64 / 2.0));
        Self { spent: 0, allowed: TOTAL_WORK, real_clock }
    }

    pub fn begin_readings(&mut self) {
        self.allowed = self.allowed.min(self.spent + WORK_ON_READINGS);
    }

    /// Simplifying has an allowance of its own, since the search may have used up both work and time.
    pub fn begin_simplifying(&mut self, limits: &Limits) {
        self.allowed = self.spent + WORK_ON_SIMPLIFYING;
        if let Some((_, deadline)) = &mut self.real_clock {
            *deadline += limits.real_millis as f64 / 10.0;
        }
    }

    pub fn remaining(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    /// For work whose result is worth keeping even if it went over the limit.
    pub fn note_spent(&mut self, work: u64) {
        self.spent = self.spent.saturating_add(work);
    }

    pub fn spend(&mut self, work: u64) -> Result<(), SearchLimit> {
        self.note_spent(work);
        if self.spent > self.allowed { Err(SearchLimit::Work) } else { Ok(()) }
    }

    /// The real time left, where there is a clock.
    pub fn millis_left(&self) -> Result<Option<u64>, SearchLimit> {
        let Some((read, deadline)) = self.real_clock else { return Ok(None) };
        let left = deadline - read();
        if left > 0.0 { Ok(Some(left as u64)) } else { Err(SearchLimit::RealMillis) }
    }
}
