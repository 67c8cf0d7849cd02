//! Findings about a loop that cannot turn: a callback that holds it, or ticks and microtasks that starve it.

use std::collections::HashSet;

use super::{Finding, FindingKind};
use crate::{Ending, Event, Limit, Micros, StepId, Task, TaskId, Trace};

/// A callback that takes this long has blocked the loop.
const BLOCKED_MICROS: Micros = 50_000;
/// So has a single blocking call or loop that takes this long, if it makes a timer late.
const BLOCKER_MICROS: Micros = 8_000;
const LATE_MICROS: Micros = 2_000;
/// A chain of ticks or microtasks this long starves whatever is ready.
const STARVING_LENGTH: u32 = 1_000;
/// A shorter one will do if it is still going when a limit ends the run.
const ENDLESS_LENGTH: u32 = 50;
/// A callback that has taken this many steps when a limit ends the run is taken never to return.
const ENDLESS_STEPS: StepId = 1_000;
/// The most findings of one kind that are worked out.
const MOST_FINDINGS: usize = 8;

pub(super) fn find(trace: &Trace) -> Vec<Finding> {
    let mut findings = starvation(trace);
    let mut callbacks = HashSet::new();
    let held = trace.tasks_with_ids().filter(|(_, task)| duration(trace, task) >= BLOCKER_MICROS);
    let held = held.filter(|(_, task)| callbacks.insert(task.callback)).take(4 * MOST_FINDINGS);
    findings.extend(held.filter_map(|(id, _)| blocked(trace, id)).take(MOST_FINDINGS));
    findings.extend(never_returns(trace));
    findings
}

fn duration(trace: &Trace, task: &Task) -> Micros {
    task.started.zip(task.ended).map_or(0, |(started, ended)| trace.step(ended).at - trace.step(started).at)
}

/// The tasks that wait just after a step, one for each statement that queued any.
fn waiting(trace: &Trace, step: StepId, keep: impl Fn(&Task) -> bool) -> Vec<TaskId> {
    let mut origins = HashSet::new();
    let tasks = trace.tasks_with_ids().filter(|&(id, task)| task.waits_at(step) && !trace.is_housekeeping(id));
    let mut tasks: Vec<_> = tasks.filter(|(_, task)| keep(task) && origins.insert(task.origin)).collect();
    tasks.sort_by_key(|(_, task)| task.queued);
    tasks.into_iter().map(|(id, _)| id).collect()
}

fn blocked(trace: &Trace, id: TaskId) -> Option<Finding> {
    let task = trace.task(id);
    let (started, ended, micros) = (task.started?, task.ended?, duration(trace, task));
    let blocks = (started..ended).filter_map(|step| match &trace.step(step).event {
        Event::Blocked { micros, by } => Some((*micros, step, by)),
        _ => None,
    });
    let longest = blocks.max_by_key(|&(micros, ..)| micros).filter(|&(longest, ..)| longest >= BLOCKER_MICROS);
    let is_late = |timer: &Task| timer.due().is_some_and(|due| due + LATE_MICROS <= trace.step(ended).at);
    let late = waiting(trace, ended, |timer| is_late(timer) && timer.started.is_some());

    // Slow code harms nobody while nothing else is waiting.
    let matters = match micros {
        BLOCKED_MICROS.. => !late.is_empty() || trace.holds_at(ended).any(|hold| hold.from < started),
        _ => longest.is_some() && !late.is_empty(),
    };
    let (step, site) = match longest {
        Some((_, step, _)) => (step, trace.step(step).site),
        None => (started, trace.step(started.midpoint(ended)).site.or(task.callback)),
    };
    let kind = FindingKind::Blocked { task: id, micros, by: longest.map(|(.., by)| by.clone()), late };
    matters.then(|| trace.finding(kind, site, step))
}

fn never_returns(trace: &Trace) -> Option<Finding> {
    let Ending::LimitReached { limit: Limit::Statements | Limit::RealMillis, site, .. } = trace.ending else {
        return None;
    };
    let last = trace.last_step();
    let task = trace.steps.iter().rev().take(2).find_map(|step| step.task)?;
    let started = trace.task(task).started?;
    let kind = FindingKind::NeverReturns { task, starved: waiting(trace, last, |_| true) };
    (!trace.truncated || last - started >= ENDLESS_STEPS).then(|| trace.finding(kind, site, started))
}

/// The longest chain of one drain.
#[derive(Clone, Copy)]
struct Spin {
    length: u32,
    tip: TaskId,
    began: StepId,
}

fn starvation(trace: &Trace) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut lengths = vec![0; trace.tasks.len()];
    let mut spin: Option<Spin> = None;
    for (id, step) in trace.steps_with_ids() {
        match step.event {
            Event::Started(tip) if trace.task(tip).queue.is_drained() => {
                let length = trace.task(tip).parent.map_or(0, |parent| lengths[parent as usize]) + 1;
                lengths[tip as usize] = length;
                if spin.is_none_or(|spin| length > spin.length) {
                    spin = Some(Spin { length, tip, began: spin.map_or(id, |spin| spin.began) });
                }
            }
            Event::Started(_) | Event::StageEntered => {
                let long = spin.take().filter(|spin| spin.length >= STARVING_LENGTH && findings.len() < MOST_FINDINGS);
                findings.extend(long.and_then(|spin| starving(trace, spin, false)));
            }
            _ => {}
        }
    }
    let endless = matches!(trace.ending, Ending::LimitReached { .. });
    let long = spin.filter(|spin| spin.length >= if endless { ENDLESS_LENGTH } else { STARVING_LENGTH });
    findings.extend(long.and_then(|spin| starving(trace, spin, endless)));
    findings
}

fn starving(trace: &Trace, spin: Spin, endless: bool) -> Option<Finding> {
    let tip = trace.lineage(spin.tip).take(4).map(|id| trace.task(id)).min_by_key(|task| task.callback.is_none())?;
    let end = tip.started?;
    // What the chain itself has queued most lately is not starved. A timer is starved only once it is due.
    let is_starved = |task: &Task| {
        let is_old = task.queued < spin.began.midpoint(end);
        is_old && (endless || task.due().is_none_or(|due| due <= trace.step(end).at))
    };
    let starved = waiting(trace, end, is_starved);
    let matters = endless || !starved.is_empty();
    let kind = FindingKind::Starvation { queue: tip.queue, length: spin.length, endless, starved };
    matters.then(|| trace.finding(kind, tip.site(), spin.began))
}
