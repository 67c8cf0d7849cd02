//! The limits that keep a run finite.

use std::{cell::Cell, rc::Rc};

use hexloop_core::MILLI;
use hexloop_trace::{Ending, Limit};

use super::Session;
use crate::{Host, engine::MemoryMeter};

const VIRTUAL_YEARS: u64 = 100;
const NANOS_PER_HOUR: u64 = 3600 * 1000 * MILLI;
const NANOS_PER_YEAR: u64 = 365 * 24 * NANOS_PER_HOUR;
/// The real clock is read once in this many statements.
const STATEMENTS_PER_CLOCK_READ: u64 = 32;
/// The engine interrupts itself every 10,000 branches or calls. That counts the work that has no hooks: a loop inside
/// `eval`, a regular expression, the library.
const STATEMENTS_PER_INTERRUPT: u64 = 1500;
/// What a callback costs to compute, in statements.
const WORK_PER_CALLBACK: u64 = 30;

pub(super) struct Budget {
    statements: Cell<u64>,
    callbacks: Cell<u64>,
    timers_after_an_hour: Cell<u64>,
    memory: Rc<MemoryMeter>,
    /// The real clock, and its reading at the start of the run.
    real_clock: Option<(fn() -> f64, f64)>,
}

impl Budget {
    pub fn new(host: Host, memory: Rc<MemoryMeter>) -> Self {
        let real_clock = host.real_clock.map(|read| (read, read()));
        Self {
            statements: Cell::new(0),
            callbacks: Cell::new(0),
            timers_after_an_hour: Cell::new(0),
            memory,
            real_clock,
        }
    }

    pub fn work(&self) -> u64 {
        self.statements.get() + self.callbacks.get() * WORK_PER_CALLBACK
    }

    fn add(&self, statements: u64) {
        self.statements.set(self.statements.get().saturating_add(statements));
    }
}

impl Session {
    pub fn stop_at_limit(&self, limit: Limit) -> rquickjs::Error {
        self.stop(self.limit_reached(limit))
    }

    /// Counts work done outside the program's own statements against the statement limit.
    pub fn charge_work(&self, statements: u64) -> rquickjs::Result<()> {
        self.budget.add(statements);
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
        self.budget.add(STATEMENTS_PER_INTERRUPT);
        if let Some(limit) = self.exceeded_limit() {
            self.end_with(self.limit_reached(limit));
        }
        self.is_stopped()
    }

    pub(super) fn count_statement(&self) -> rquickjs::Result<()> {
        self.budget.add(1);
        let due = self.budget.statements.get().is_multiple_of(STATEMENTS_PER_CLOCK_READ);
        if due || self.budget.memory.exceeded() { self.check_limits() } else { self.check_running() }
    }

    pub(super) fn count_callback(&self) -> rquickjs::Result<()> {
        self.budget.callbacks.set(self.budget.callbacks.get() + 1);
        if self.budget.callbacks.get() > self.program.settings.limits.callbacks {
            return Err(self.stop_at_limit(Limit::Callbacks));
        }
        self.check_virtual_time()
    }

    pub fn count_timer(&self) -> rquickjs::Result<()> {
        let count = &self.budget.timers_after_an_hour;
        count.set(count.get() + u64::from(self.now() > NANOS_PER_HOUR));
        let fits = count.get() <= self.program.settings.limits.timers_after_an_hour;
        if fits { Ok(()) } else { Err(self.stop_at_limit(Limit::TimersAfterAnHour)) }
    }

    pub(super) fn check_virtual_time(&self) -> rquickjs::Result<()> {
        if self.now() > VIRTUAL_YEARS * NANOS_PER_YEAR { Err(self.stop_at_limit(Limit::VirtualYears)) } else { Ok(()) }
    }

    fn exceeded_limit(&self) -> Option<Limit> {
        let (budget, limits) = (&self.budget, &self.program.settings.limits);
        if budget.memory.exceeded() {
            Some(Limit::MemoryMegabytes)
        } else if budget.statements.get() > limits.statements {
            Some(Limit::Statements)
        } else {
            let out_of_time = |(read, began): (fn() -> f64, f64)| read() - began > limits.real_millis as f64;
            budget.real_clock.is_some_and(out_of_time).then_some(Limit::RealMillis)
        }
    }

    fn limit_reached(&self, limit: Limit) -> Ending {
        let limits = &self.program.settings.limits;
        let value = match limit {
            Limit::SourceBytes => limits.source_bytes,
            Limit::Statements => limits.statements,
            Limit::Callbacks => limits.callbacks,
            Limit::TimersAfterAnHour => limits.timers_after_an_hour,
            Limit::OutputBytes => limits.output_bytes,
            Limit::MemoryMegabytes => limits.memory_megabytes,
            Limit::Handles => limits.handles,
            Limit::RealMillis => limits.real_millis,
            Limit::ResponseBytes => limits.response_bytes,
            Limit::VirtualYears => VIRTUAL_YEARS,
            Limit::Nesting => unreachable!("the instrumenter reports nesting with its own value"),
        };
        Ending::LimitReached { limit, value, site: self.site().or(self.last_statement()) }
    }
}
