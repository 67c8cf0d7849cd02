//! How a thread ends the run: by request, by a refusal, or on outgrowing a limit.

use hexloop_core::Nanos;
use hexloop_trace::{Ending, Limit};

use super::Agent;
use crate::world::Budget;

impl Agent {
    /// Ends the run, unless it has ended already. Return the error to the engine: no `try` catches it.
    pub fn stop(&self, ending: Ending) -> rquickjs::Error {
        self.end_with(ending);
        self.engine.throw_uncatchable()
    }

    /// Throws again if the run has ended, since promise machinery may have swallowed the first throw.
    pub fn check_running(&self) -> rquickjs::Result<()> {
        if self.world.has_ended() { Err(self.engine.throw_uncatchable()) } else { Ok(()) }
    }

    /// Ends the run because `what` is not modelled.
    pub fn refuse(&self, what: String) -> rquickjs::Error {
        self.world.catch_up_on_files();
        let import = self.world.sources.borrow_mut().add_site_of_import();
        self.stop(Ending::Refused { what, site: import.or_else(|| self.site()) })
    }

    pub fn stop_waiting(&self) -> rquickjs::Error {
        let open = self.callbacks.borrow().open.values().cloned().collect();
        self.stop(Ending::Waiting { open })
    }

    pub fn stop_for_host(&self, timeout: Option<Nanos>) -> rquickjs::Error {
        let requests = self.world.report.borrow().unanswered().to_vec();
        self.stop(Ending::AwaitingHost { requests, timeout: timeout.map(|nanos| nanos.div_ceil(1000)) })
    }

    pub fn stop_at_limit(&self, limit: Limit) -> rquickjs::Error {
        self.stop(self.limit_reached(limit))
    }

    /// Counts work done outside the program's own statements against the statement limit.
    pub fn charge_work(&self, statements: u64) -> rquickjs::Result<()> {
        self.world.budget.borrow_mut().add_statements(statements);
        self.check_limits()
    }

    /// Stops the run if a native needs more memory than the limit, which the engine's own count would not see.
    pub fn check_native_memory(&self, bytes: u64) -> rquickjs::Result<()> {
        let fits = bytes >> 20 <= self.world.program.settings.limits.memory_megabytes;
        if fits { Ok(()) } else { Err(self.stop_at_limit(Limit::MemoryMegabytes)) }
    }

    /// Throws if the run has ended, or has just outgrown a limit.
    pub fn check_limits(&self) -> rquickjs::Result<()> {
        self.check_running()?;
        if let Some(link) = self.link.get() {
            link.look_up_from_work(self)?;
        }
        self.world.exceeded_limit().map_or(Ok(()), |limit| Err(self.stop_at_limit(limit)))
    }

    /// The engine's interrupt handler.
    pub fn should_interrupt(&self) -> bool {
        self.world.budget.borrow_mut().count_interrupt();
        if let Some(limit) = self.world.exceeded_limit() {
            self.hold_inspector(true);
            self.end_with(self.limit_reached(limit));
            return true;
        }
        self.world.has_ended()
    }

    pub fn count_timer(&self) -> rquickjs::Result<()> {
        let counted = self.world.budget.borrow_mut().count_timer(self.now());
        counted.map_err(|limit| self.stop_at_limit(limit))
    }

    pub(super) fn count_statement(&self) -> rquickjs::Result<()> {
        let is_due = self.world.budget.borrow_mut().count_statement();
        if is_due || self.world.memory.take_alarm() { self.check_limits() } else { self.check_running() }
    }

    pub(super) fn count_callback(&self) -> rquickjs::Result<()> {
        let counted = self.world.budget.borrow_mut().count_callback();
        counted.map_err(|limit| self.stop_at_limit(limit))?;
        self.check_virtual_time()
    }

    pub(super) fn check_virtual_time(&self) -> rquickjs::Result<()> {
        Budget::check_virtual_time(self.now()).map_err(|limit| self.stop_at_limit(limit))
    }

    pub fn end_with(&self, ending: Ending) {
        if !self.world.has_ended() {
            self.end_spin();
            self.world.end(ending);
            self.record(|recorder, moment| recorder.finish(moment));
        }
    }

    fn limit_reached(&self, limit: Limit) -> Ending {
        Ending::LimitReached { limit, value: self.world.value_of(limit), site: self.site().or(self.last_statement()) }
    }
}
