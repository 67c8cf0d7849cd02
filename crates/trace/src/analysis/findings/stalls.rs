//! Findings about a loop that cannot turn: a callback that holds it, or ticks and microtasks that starve it.

use std::collections::{BTreeMap, HashSet};

use super::{Finding, FindingKind};
use crate::{Blocker, Clue, Ending, Event, LATE_MICROS, Micros, Role, SiteId, StepId, Task, TaskId, Trace};

/// A callback that takes this long has blocked the loop.
const BLOCKED_MICROS: Micros = 50_000;
/// So has a single blocking call or loop that takes this long, if it makes a timer late.
const BLOCKER_MICROS: Micros = 8_000;
/// A chain of ticks or microtasks this long starves whatever is ready.
const STARVING_LENGTH: u32 = 1_000;
/// A shorter one will do if it is still going when a limit ends the run.
const ENDLESS_LENGTH: u32 = 50;
/// Work is split up if this many callbacks in turn have queued an immediate from one statement.
const FEWEST_SLICES: usize = 3;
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
        _ => longest.is_some() && !late.is_empty() && !is_time_slice(trace, id),
    };
    if !matters {
        return None;
    }
    let (site, cost) = costliest_statement(trace, started, ended)?;
    Some(trace.finding(FindingKind::Blocked { task: id, micros, by: cost.by.cloned(), late }, Some(site), cost.step))
}

/// Whether a callback is one piece of work that has been split up with `setImmediate`, as the advice would have it.
fn is_time_slice(trace: &Trace, id: TaskId) -> bool {
    let is_immediate = |task: &&Task| task.is_immediate() && task.role == Role::Callback;
    let next = trace.tasks.iter().filter(is_immediate).find(|task| task.parent == Some(id));
    // The last piece queues no other. It runs from an immediate, or from the `await` of one.
    let own = trace.lineage(id).take(2).map(|id| trace.task(id)).find(is_immediate);
    let is_repeated = |immediate: &Task| {
        let same = trace.tasks.iter().filter(is_immediate).filter(|task| task.origin == immediate.origin);
        same.map(|task| task.parent).collect::<HashSet<_>>().len() >= FEWEST_SLICES
    };
    next.into_iter().chain(own).any(is_repeated)
}

/// The time that one statement took over a stretch of steps.
#[derive(Default)]
struct Cost<'a> {
    micros: Micros,
    /// Its longest single wait, with the step that shows it and what caused it.
    longest: Micros,
    step: StepId,
    by: Option<&'a Blocker>,
}

fn costliest_statement(trace: &Trace, started: StepId, ended: StepId) -> Option<(SiteId, Cost<'_>)> {
    let mut costs = BTreeMap::<SiteId, Cost<'_>>::new();
    for id in started..ended {
        let (step, next) = (trace.step(id), trace.step(id + 1));
        // The time between two steps belongs to the statement that the first began, unless the second names a cause.
        let (shown_at, by) = match &next.event {
            Event::Blocked { by, .. } => (id + 1, Some(by)),
            _ => (id, None),
        };
        let Some(site) = trace.step(shown_at).site else { continue };
        let (cost, micros) = (costs.entry(site).or_default(), next.at.saturating_sub(step.at));
        cost.micros += micros;
        if micros >= cost.longest {
            *cost = Cost { micros: cost.micros, longest: micros, step: shown_at, by };
        }
    }
    costs.into_iter().max_by_key(|(_, cost)| cost.micros)
}

fn never_returns(trace: &Trace) -> Option<Finding> {
    let Ending::LimitReached { site, .. } = trace.ending else { return None };
    let last = trace.last_step();
    let task = trace.steps.iter().rev().take(2).find_map(|step| step.task)?;
    let started = trace.task(task).started?;
    // The code that repeats for ever is that of the second half of the steps.
    if started > last / 2 || !trace.clues.contains(&Clue::RepeatsForEver) {
        return None;
    }
    let kind = FindingKind::NeverReturns { task, starved: waiting(trace, last, |_| true) };
    Some(trace.finding(kind, endless_loop(trace, started).or(site), started))
}

/// The statement that holds all of the callback's last steps: the loop that they repeat in.
fn endless_loop(trace: &Trace, started: StepId) -> Option<SiteId> {
    let (early, late) = trace.steps.split_at(trace.steps.len() / 2);
    let repeating: HashSet<_> = late.iter().filter_map(|step| step.site).collect();
    let holds_one = |outer: SiteId| {
        let (outer, mut inner) = (trace.site(outer), repeating.iter().map(|&site| trace.site(site)));
        inner.any(|it| it.file == outer.file && outer.span.start <= it.span.start && it.span.end <= outer.span.end)
    };
    let statements = early.get(started as usize..)?.iter().rev().filter(|step| step.event == Event::Statement);
    statements.filter_map(|step| step.site).find(|site| !repeating.contains(site)).filter(|&site| holds_one(site))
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
                let length = trace.task(tip).parent.map_or(0, |parent| lengths[parent as usize]);
                let length = length + u32::from(trace.task(tip).callback.is_some());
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
    let is_whole_tail = spin.is_some_and(|spin| spin.began <= trace.last_step() / 2);
    let endless = is_whole_tail && trace.clues.contains(&Clue::RepeatsForEver);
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
    let chain = trace.lineage(spin.tip).map(|id| trace.task(id)).take_while(|task| task.started >= Some(spin.began));
    let length = chain.filter(|task| task.callback.is_some() && task.site() == tip.site()).count() as u32;
    let kind = FindingKind::Starvation { queue: tip.queue, length, endless, starved };
    matters.then(|| trace.finding(kind, tip.site(), spin.began))
}
