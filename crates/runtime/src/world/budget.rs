//! Counts a run's work against its limits.

use hexloop_core::{MILLI, Nanos};
use hexloop_trace::{Limit, Limits};

pub(super) const VIRTUAL_YEARS: u64 = 100;
const NANOS_PER_HOUR: u64 = 3600 * 1000 * MILLI;
const NANOS_PER_YEAR: u64 = 365 * 24 * NANOS_PER_HOUR;
/// The limits, and so the real clock, are checked once in this many statements.
const STATEMENTS_PER_CHECK: u64 = 32;
/// The engine interrupts itself every 10,000 branches, calls or steps of a regular expression. That counts the work
/// that has no hooks: a loop inside `eval`, the statements between two samples, the library.
const STATEMENTS_PER_INTERRUPT: u64 = 1500;
/// What a callback costs to compute, in statements.
const WORK_PER_CALLBACK: u64 = 30;
/// The most steps that a link can ask for. Below it, the limit on steps changes nothing about a run's times.
const LONGEST_USUAL_TRACE: u64 = 500_000;

pub struct Budget {
    limits: Limits,
    /// Counted by the hooks, or estimated.
    statements: u64,
    /// Counted by the hooks.
    hook_calls: u64,
    /// Statements that would each be a step, if the run were recorded.
    steps: u64,
    callbacks: u64,
    timers_after_an_hour: u64,
    hook_calls_at_interrupt: u64,
    /// Interrupts that followed another with no hook between them.
    unhooked_interrupts: u64,
    /// The real clock, and its reading at the start of the run.
    real_clock: Option<(fn() -> f64, f64)>,
}

impl Budget {
    pub fn new(limits: &Limits, real_clock: Option<fn() -> f64>) -> Self {
        Self {
            limits: limits.clone(),
            statements: 0,
            hook_calls: 0,
            steps: 0,
            callbacks: 0,
            timers_after_an_hour: 0,
            hook_calls_at_interrupt: 0,
            unhooked_interrupts: 0,
            real_clock: real_clock.map(|read| (read, read())),
        }
    }

    /// All that the run has cost to compute, in statements.
    pub fn work(&self) -> u64 {
        self.statements + self.callbacks * WORK_PER_CALLBACK
    }

    pub fn hook_calls(&self) -> u64 {
        self.hook_calls
    }

    pub fn callbacks(&self) -> u64 {
        self.callbacks
    }

    pub fn add_statements(&mut self, statements: u64) {
        self.statements = self.statements.saturating_add(statements);
    }

    /// True if it is time to ask for [`Self::exceeded`].
    pub fn count_statement(&mut self) -> bool {
        self.add_statements(1);
        self.hook_calls += 1;
        self.hook_calls.is_multiple_of(STATEMENTS_PER_CHECK)
    }

    pub fn count_step(&mut self) {
        self.steps += 1;
    }

    /// Whether recording has ended, or would have if it were on.
    pub fn is_past_any_trace(&self) -> bool {
        self.steps > self.limits.trace_steps.max(LONGEST_USUAL_TRACE)
    }

    pub fn count_interrupt(&mut self) {
        self.add_statements(STATEMENTS_PER_INTERRUPT);
        if self.hook_calls_at_interrupt == self.hook_calls {
            self.unhooked_interrupts += 1;
        }
        self.hook_calls_at_interrupt = self.hook_calls;
    }

    /// How long the engine has worked without reaching a hook since this was last asked, in interrupts.
    pub fn take_unhooked_interrupts(&mut self) -> u64 {
        std::mem::take(&mut self.unhooked_interrupts)
    }

    pub fn count_callback(&mut self) -> Result<(), Limit> {
        self.callbacks += 1;
        if self.callbacks > self.limits.callbacks { Err(Limit::Callbacks) } else { Ok(()) }
    }

    pub fn count_timer(&mut self, now: Nanos) -> Result<(), Limit> {
        self.timers_after_an_hour += u64::from(now > NANOS_PER_HOUR);
        if self.timers_after_an_hour > self.limits.timers_after_an_hour {
            Err(Limit::TimersAfterAnHour)
        } else {
            Ok(())
        }
    }

    pub fn check_virtual_time(now: Nanos) -> Result<(), Limit> {
        if now > VIRTUAL_YEARS * NANOS_PER_YEAR { Err(Limit::VirtualYears) } else { Ok(()) }
    }

    /// The limit on statements or on real time, if the run has passed it.
    pub fn exceeded(&self) -> Option<Limit> {
        if self.statements > self.limits.statements {
            return Some(Limit::Statements);
        }
        let (read, began) = self.real_clock?;
        (read() - began > self.limits.real_millis as f64).then_some(Limit::RealMillis)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_with_no_hooks_reaches_the_statement_limit() {
        let mut budget = Budget::new(&Limits { statements: 4000, ..Limits::default() }, None);
        budget.count_statement();
        budget.count_interrupt();
        budget.count_interrupt();
        assert_eq!((budget.exceeded(), budget.take_unhooked_interrupts()), (None, 1));
        budget.count_interrupt();
        assert_eq!(budget.exceeded(), Some(Limit::Statements));
    }

    #[test]
    fn only_timers_after_the_first_hour_count() {
        let mut budget = Budget::new(&Limits { timers_after_an_hour: 1, ..Limits::default() }, None);
        let counted = [0, NANOS_PER_HOUR, NANOS_PER_YEAR, NANOS_PER_YEAR].map(|now| budget.count_timer(now));
        assert_eq!(counted, [Ok(()), Ok(()), Ok(()), Err(Limit::TimersAfterAnHour)]);
    }
}
