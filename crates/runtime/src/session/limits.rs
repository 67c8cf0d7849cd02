//! Stops the run when it outgrows a limit.

use hexloop_trace::{Ending, Limit, NamedLimit};

use super::{
    Session,
    budget::{Budget, VIRTUAL_YEARS},
};

impl Session {
    pub fn stop_at_limit(&self, limit: Limit) -> rquickjs::Error {
        self.stop(self.limit_reached(limit))
    }

    /// Counts work done outside the program's own statements against the statement limit.
    pub fn charge_work(&self, statements: u64) -> rquickjs::Result<()> {
        self.budget.borrow_mut().add_statements(statements);
        self.check_limits()
    }

    /// Stops the run if a native needs more memory than the limit, which the engine's own count would not see.
    pub fn check_native_memory(&self, bytes: u64) -> rquickjs::Result<()> {
        let fits = bytes >> 20 <= self.program.settings.limits.memory_megabytes;
        if fits { Ok(()) } else { Err(self.stop_at_limit(Limit::MemoryMegabytes)) }
    }

    /// Throws if the run has ended, or has just outgrown a limit.
    pub fn check_limits(&self) -> rquickjs::Result<()> {
        self.check_running()?;
        self.exceeded_limit().map_or(Ok(()), |limit| Err(self.stop_at_limit(limit)))
    }

    /// The engine's interrupt handler.
    pub fn should_interrupt(&self) -> bool {
        self.budget.borrow_mut().count_interrupt();
        if let Some(limit) = self.exceeded_limit() {
            self.end_with(self.limit_reached(limit));
        }
        self.is_stopped()
    }

    /// See [`Budget::take_unhooked_interrupts`].
    pub fn take_unhooked_interrupts(&self) -> u64 {
        self.budget.borrow_mut().take_unhooked_interrupts()
    }

    pub fn count_timer(&self) -> rquickjs::Result<()> {
        let counted = self.budget.borrow_mut().count_timer(self.now());
        counted.map_err(|limit| self.stop_at_limit(limit))
    }

    pub(super) fn count_statement(&self) -> rquickjs::Result<()> {
        let is_due = self.budget.borrow_mut().count_statement();
        if is_due || self.memory.take_alarm() { self.check_limits() } else { self.check_running() }
    }

    pub(super) fn count_callback(&self) -> rquickjs::Result<()> {
        let counted = self.budget.borrow_mut().count_callback();
        counted.map_err(|limit| self.stop_at_limit(limit))?;
        self.check_virtual_time()
    }

    pub(super) fn check_virtual_time(&self) -> rquickjs::Result<()> {
        Budget::check_virtual_time(self.now()).map_err(|limit| self.stop_at_limit(limit))
    }

    fn exceeded_limit(&self) -> Option<Limit> {
        if self.memory.exceeded() { Some(Limit::MemoryMegabytes) } else { self.budget.borrow().exceeded() }
    }

    fn limit_reached(&self, limit: Limit) -> Ending {
        let value = match NamedLimit::of(limit) {
            Some(named) => named.get(&self.program.settings.limits),
            None if limit == Limit::VirtualYears => VIRTUAL_YEARS,
            None => unreachable!("nesting and call depth are reported with their own values"),
        };
        Ending::LimitReached { limit, value, site: self.site().or(self.last_statement()) }
    }
}
