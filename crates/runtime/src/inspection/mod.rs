//! Runs a program again, with more hooks, to look at its values.
//!
//! The second run records its steps too. Where they or its output part from the first run's, nothing is reported.

mod hooks;
mod inspector;
mod log;
mod scopes;
mod snapshot;
mod stores;
mod text;
mod threads;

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
    snapshot(program, trace, step, false, host).map_or(Inspection { step, ..Inspection::default() }, |it| it.inspection)
}

/// What `hexloop state` prints. None if the values at that step are not known.
pub fn state(program: &Program, trace: &Trace, step: StepId, host: Host) -> Option<StateSummary> {
    let snapshot = snapshot(program, trace, step, true, host)?;
    let promises = (0..).zip(&trace.promises).filter(|(_, promise)| promise.made <= step).map(|(id, promise)| {
        let value = promise.settled_by(step).map(|settled| snapshot.results.get(&id).unwrap_or(&settled.value).clone());
        PromiseSummary { state: promise.state_at(step), value }
    });
    Some(snapshot.inspection.summary(trace, promises.collect()))
}

/// The reads and writes of what is watched. Without `watch`, those of all that several calls can reach.
pub fn accesses(program: &Program, trace: &Trace, watch: Option<&Watch>, host: Host) -> AccessLog {
    let ids = threads::Ids::of(trace, watch.map(|watch| watch.step));
    let inspector = run_again(program, trace, Goal::Accesses(watch.cloned()), ids.as_ref(), host);
    let mut log = inspector.and_then(|inspector| inspector.take_log()).unwrap_or_default();
    if let Some(ids) = ids {
        ids.restore_log(&mut log);
    }
    log
}

fn snapshot(
    program: &Program,
    trace: &Trace,
    step: StepId,
    with_results: bool,
    host: Host,
) -> Option<snapshot::Snapshot> {
    let ids = threads::Ids::of(trace, Some(step));
    let mut snapshot =
        run_again(program, trace, Goal::Values { step, with_results }, ids.as_ref(), host)?.take_snapshot()?;
    if let Some(ids) = ids {
        ids.restore_snapshot(&mut snapshot, step);
    }
    Some(snapshot)
}

/// `ids` picks one thread of a run that has several.
fn run_again(
    program: &Program,
    trace: &Trace,
    goal: Goal,
    ids: Option<&threads::Ids>,
    host: Host,
) -> Option<Rc<Inspector>> {
    let was_ignored = trace.notes.iter().any(|note| matches!(note, Note::ScheduleIgnored(_)));
    let schedule = &Schedule::from_token(&program.schedule).ok().filter(|_| !was_ignored).unwrap_or_default();
    let rules = program.rules();
    let host = Host { record: true, ..host };
    let plan = || {
        let event_loop = Box::new(Loop::of(program, &rules));
        driver::Plan { program, rules, event_loop, schedule, host, keeps_journal: false, file_log: None }
    };
    if let Some(ids) = ids {
        return ids.run_again(goal, &plan);
    }
    let inspector = Rc::new(Inspector::new(trace, goal));
    if inspector.has_work() {
        driver::run_inspected(plan(), &inspector);
    }
    Some(inspector)
}
