//! JavaScript and Node's API on the Hexloop core. Like the core, it does no I/O: a run is a pure function of its
//! [`Program`].
//!
//! ```
//! use hexloop_runtime::{Host, run};
//! use hexloop_trace::{Program, Stream};
//!
//! let program = Program::from_source("setImmediate(() => console.log('later')); console.log('now');");
//! assert_eq!(run(&program, Host::default()).text(Stream::Stdout), "now\nlater\n");
//! ```

mod agent;
mod bindings;
mod driver;
mod engine;
mod file_uses;
mod hooks;
mod inspection;
mod journal;
mod library;
mod memo;
mod promises;
mod recorder;
mod threads;
mod values;
mod world;

use hexloop_core::{Loop, Scheduler};
use hexloop_trace::{Note, Program, Rules, Schedule, ScheduleError, Trace};

use driver::Plan;
pub use engine::set_stack_gauge;
pub use file_uses::{FileUse, run_watching_files};
pub use inspection::{accesses, inspect, state};
pub use journal::{Entry, Journal, Mark, OpenCall, Origin, Use};
#[cfg(feature = "hosted-library")]
pub use library::files::HostedLibrary;
pub use threads::{Hearing, OneWay, Sending};

/// What the host decides about a run. None of it changes the output of a run that ends within the limits.
#[derive(Clone, Copy, Default)]
pub struct Host {
    /// Whether to record steps.
    pub record: bool,
    /// Real milliseconds since any fixed moment. Without it, real time is not limited.
    pub real_clock: Option<fn() -> f64>,
}

/// Runs the program under its schedule. One that cannot be used gives the likely run, with a note.
pub fn run(program: &Program, host: Host) -> Trace {
    run_with_rules(program, program.rules(), host)
}

/// Like [`run`], under `rules` instead of those of the program's Node version, to find out what one rule changes.
pub fn run_with_rules(program: &Program, rules: Rules, host: Host) -> Trace {
    let run_under = |schedule: &Schedule| {
        let event_loop = Box::new(Loop::of(program, &rules));
        driver::run(Plan { program, rules, event_loop, schedule, host, keeps_journal: false, file_log: None })
    };
    let scheduled = Schedule::from_token(&program.schedule).and_then(|schedule| {
        let run = run_under(&schedule);
        if run.fitted { Ok(run.trace) } else { Err(ScheduleError::Stale) }
    });
    scheduled.unwrap_or_else(|error| {
        let mut trace = run_under(&Schedule::default()).trace;
        trace.notes.insert(0, Note::ScheduleIgnored(error));
        trace
    })
}

/// Runs the program under `schedule` instead of its own, and also gives all that passed between it and the core.
pub fn run_with_journal(program: &Program, schedule: &Schedule, host: Host) -> (Trace, Journal) {
    run_on(Box::new(Loop::of(program, &program.rules())), program, schedule, host)
}

/// Like [`run_with_journal`], on any loop.
pub fn run_on(event_loop: Box<dyn Scheduler>, program: &Program, schedule: &Schedule, host: Host) -> (Trace, Journal) {
    let rules = program.rules();
    let run = driver::run(Plan { program, rules, event_loop, schedule, host, keeps_journal: true, file_log: None });
    (run.trace, run.journal)
}
