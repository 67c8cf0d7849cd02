//! What keeps the process alive, against `process.getActiveResourcesInfo()`.
//!
//! A callback that prints nothing may run on either side of a print, and the output does not tell. A count that such
//! callbacks can explain is left out, unless `Timing::Fixed` says that the program has no race.

use std::collections::HashSet;

use hexloop_trace::{Event, Hold, HoldKind, Queue, Role, StepId, Task, TaskId, Trace};

use crate::{
    real_node::{Pause, shared_prints},
    tally::Tally,
};

/// Each kind of hold, with Node's names for it.
const KINDS: [(&[HoldKind], &[&str]); 7] = [
    (&[HoldKind::Timer, HoldKind::Interval], &["Timeout"]),
    (&[HoldKind::Immediate], &["Immediate"]),
    (&[HoldKind::Job], &["FSReqCallback", "FSReqPromise", "CloseReq", "GetAddrInfoReqWrap"]),
    (&[HoldKind::Server], &["TCPServerWrap"]),
    (&[HoldKind::Socket], &["TCPSocketWrap"]),
    (&[HoldKind::Port], &["MessagePort"]),
    (&[HoldKind::Watcher], &["FSEventWrap"]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Fixed,
    Free,
}

pub fn judge(trace: &Trace, pauses: &[Pause], timing: Timing) -> Tally {
    let mut tally = Tally::default();
    let mut prints = shared_prints(trace, pauses);
    prints.retain(|print| print.same_history);
    tally.count("prints left out: Node's text or order differs", pauses.len() - prints.len());
    let history = History::of(trace);
    let uses_fetch = trace.tasks.iter().any(|task| task.api == "fetch");
    for print in prints {
        let state = trace.state_at(print.step);
        for (kinds, names) in KINDS {
            let is_counted = |hold: &&Hold| kinds.contains(&hold.kind) && is_listed_by_node(trace, hold);
            let listed: Vec<_> = state.holds.iter().chain(&state.idle_handles).filter(is_counted).collect();
            let shown = listed.len() + usize::from(kinds == [HoldKind::Job] && history.follows_request(print.step));
            let real = print.pause.resources.iter().filter(|name| names.contains(&name.as_str())).count();
            if shown == 0 && real == 0 {
                tally.count("times both list nothing of a kind, which is not counted as a statement", 1);
                continue;
            }
            if shown != real && kinds == [HoldKind::Socket] && uses_fetch {
                tally.count("counts left out: they differ, and `fetch` opens its connections at other moments", 1);
                continue;
            }
            // Only a hold that is shown can be missing in Node, and only one that is not can be extra.
            let racing = trace
                .holds
                .iter()
                .chain(&trace.idle_handles)
                .filter(is_counted)
                .filter(|hold| history.races(hold, print.step));
            let explained = racing.filter(|hold| listed.contains(hold) == (shown > real)).count();
            if timing == Timing::Free && shown != real && shown.abs_diff(real) <= explained {
                tally.count("counts left out: they differ, and a callback that prints nothing races with the print", 1);
                continue;
            }
            let text = &print.pause.text;
            tally.check(shown == real, || format!("at {text:?} it shows {shown} of {kinds:?}, and Node has {real}"));
        }
    }
    tally
}

/// Node's list leaves out the pool jobs of `crypto` and `zlib`, although they keep the process alive.
fn is_listed_by_node(trace: &Trace, hold: &Hold) -> bool {
    let Event::Queued(task) = trace.step(hold.from).event else { return true };
    hold.kind != HoldKind::Job || is_listed_request(trace.task(task))
}

fn is_listed_request(task: &Task) -> bool {
    task.job().is_some() && !task.api.starts_with("crypto.") && !task.api.starts_with("zlib.")
}

fn is_in_drain(task: &Task) -> bool {
    matches!(task.queue, Queue::Tick | Queue::Microtask) || task.role == Role::RejectionReport
}

/// The run as the loop's callbacks, each with the drain after it.
struct History<'a> {
    trace: &'a Trace,
    /// For each step, the latest callback that the loop has started.
    callbacks: Vec<TaskId>,
    printing: HashSet<TaskId>,
}

impl<'a> History<'a> {
    fn of(trace: &'a Trace) -> Self {
        let mut history = Self { trace, callbacks: Vec::new(), printing: HashSet::new() };
        let mut latest = 0;
        for step in &trace.steps {
            match step.event {
                Event::Started(task) if !is_in_drain(trace.task(task)) => {
                    latest = task;
                }
                Event::Printed(_) => _ = history.printing.insert(latest),
                _ => {}
            }
            history.callbacks.push(latest);
        }
        history
    }

    /// Node goes on listing a finished request through the drain after its callback, when it holds nothing.
    fn follows_request(&self, print: StepId) -> bool {
        let callback = self.trace.task(self.callbacks[print as usize]);
        is_listed_request(callback) && callback.ended.is_some_and(|ended| ended < print)
    }

    /// Whether a hold begins or ends in a silent callback that need not come on the same side of `print`.
    fn races(&self, hold: &Hold, print: StepId) -> bool {
        let printer = self.callbacks[print as usize];
        let ends = [Some(hold.from), hold.until].into_iter().flatten();
        ends.filter_map(|step| self.callbacks.get(step as usize)).any(|&callback| {
            !self.printing.contains(&callback) && !self.leads_to(callback, printer) && !self.leads_to(printer, callback)
        })
    }

    fn leads_to(&self, earlier: TaskId, later: TaskId) -> bool {
        let queueings = self.trace.lineage(later).map(|task| self.trace.task(task).queued);
        queueings.into_iter().any(|queued| self.callbacks[queued as usize] == earlier)
    }
}
