//! The limit on a search's total work, counted in statements or their equivalent.

use hexloop_runtime::Host;
use hexloop_trace::{Limits, SearchLimit};

/// A stage that only samples, such as other clock readings or random values, gets the total work divided by this.
const SHARES: u64 = 4;
/// The same for each stage after the search: simplifying the timings, sampling them, and trying Windows' tick.
const SHARES_OF_AFTERWORK: u64 = 12;

/// Starting and freeing an engine.
pub const ENGINE_WORK: u64 = 6000;
/// One journal entry applied to the core.
pub const ENTRY_WORK: u64 = 2;
/// Keeping one timing for later.
pub const TIMING_WORK: u64 = 10;

pub struct Budget {
    spent: u64,
    allowed: u64,
    total: u64,
    /// What each stage after the search adds to the real time.
    extra_millis: f64,
    /// The real clock, and its reading at which the search must end.
    real_clock: Option<(fn() -> f64, f64)>,
}

impl Budget {
    /// The limit on real time is a backstop for slow machines, and for work that counts for less than it costs. A search
    /// gets half of what one run may take, since it comes on top of that run.
    pub fn new(host: Host, limits: &Limits) -> Self {
        let real_clock = host.real_clock.map(|read| (read, read() + limits.real_millis as f64 / 2.0));
        let total = limits.search_work;
        Self { spent: 0, allowed: total, total, extra_millis: limits.real_millis as f64 / 20.0, real_clock }
    }

    pub fn keep_to_a_share(&mut self) {
        self.allowed = self.allowed.min(self.spent.saturating_add(self.total / SHARES));
    }

    pub fn begin_random_values(&mut self) {
        self.begin_stage(self.total / SHARES);
    }

    pub fn begin_afterwork(&mut self) {
        self.begin_stage(self.total / SHARES_OF_AFTERWORK);
    }

    /// A stage has an allowance of its own, since the search may have used up both work and time.
    fn begin_stage(&mut self, work: u64) {
        self.allowed = self.spent.saturating_add(work);
        if let Some((read, deadline)) = &mut self.real_clock {
            *deadline = deadline.max(read() + self.extra_millis);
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
