//! Runs a program again, with more hooks, to look at its values.
//!
//! The second run records its steps too. Where they or its output part from the first run's, nothing is reported.

mod hooks;
mod inspector;
mod log;
mod scopes;
mod snapshot;
mod text;

use std::rc::Rc;

use hexloop_core::Loop;
use hexloop_trace::{
    AccessLog, Inspection, Note, Program, PromiseSummary, Schedule, StateSummary, StepId, Trace, Watch,
};

use crate::{Host, driver};
pub use hooks::native as native_hook;
use inspector::Goal;
pub use inspector::Inspector;

/// The variables just after a step of `trace`, which is the program's recorded run.
pub fn inspect(program: &Program, trace: &Trace, step: StepId, host: Host) -> Inspection {
    let goal = Goal::Values { step, with_results: false };
    run_again(program, trace, goal, host)
        .take_snapshot()
        .map_or(Inspection { step, ..Inspection::default() }, |it| it.inspection)
}

/// What `hexloop state` prints. None if the values at that step are not known.
pub fn state(program: &Program, trace: &Trace, step: StepId, host: Host) -> Option<StateSummary> {
    let snapshot = run_again(program, trace, Goal::Values { step, with_results: true }, host).take_snapshot()?;
    let promises = (0..).zip(&trace.promises).filter(|(_, promise)| promise.made <= step).map(|(id, promise)| {
        let value = promise.settled_by(step).map(|settled| snapshot.results.get(&id).unwrap_or(&settled.value).clone());
        PromiseSummary { state: promise.state_at(step), value }
    });
    Some(snapshot.inspection.summary(trace, promises.collect()))
}

/// The reads and writes of what is watched. Without `watch`, those of all that several calls can reach.
pub fn accesses(program: &Program, trace: &Trace, watch: Option<&Watch>, host: Host) -> AccessLog {
    run_again(program, trace, Goal::Accesses(watch.cloned()), host).take_log().unwrap_or_default()
}

fn run_again(program: &Program, trace: &Trace, goal: Goal, host: Host) -> Rc<Inspector> {
    let inspector = Rc::new(Inspector::new(trace, goal));
    if inspector.has_work() {
        let was_ignored = trace.notes.iter().any(|note| matches!(note, Note::ScheduleIgnored(_)));
        let schedule = &Schedule::from_token(&program.schedule).ok().filter(|_| !was_ignored).unwrap_or_default();
        let rules = program.rules();
        let event_loop = Box::new(Loop::of(program, &rules));
        let host = Host { record: true, ..host };
        driver::run_inspected(
            driver::Plan { program, rules, event_loop, schedule, host, keeps_journal: false, file_log: None },
            &inspector,
        );
    }
    inspector
}
