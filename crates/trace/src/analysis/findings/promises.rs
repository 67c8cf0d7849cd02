//! Findings about promises and errors: what nothing waited for, what nothing caught, and what never happened.

use super::{Finding, FindingKind};
use crate::{CallPlace, Clue, Ending, Event, ExitCause, Misuse, Note, Queue, StepId, Trace};

/// A handler would only hide these. The crash report says all that there is to say.
const FAULTS_IN_THE_CODE: [&str; 2] = ["AssertionError", "ReferenceError"];

pub(super) fn find(trace: &Trace) -> Vec<Finding> {
    let mut findings: Vec<_> = trace.clues.iter().filter_map(|clue| from_clue(trace, clue)).collect();
    for rejection in unhandled_rejections(trace) {
        // An unhandled rejection's own advice says which `await` is missing on its line.
        findings.retain(|other| (other.file, other.line) != (rejection.file, rejection.line));
        findings.push(rejection);
    }
    findings.extend(trace.notes.iter().filter_map(|note| unsettled(trace, note)));
    findings
}

fn from_clue(trace: &Trace, clue: &Clue) -> Option<Finding> {
    match clue.clone() {
        Clue::MissingAwait { call, callee, misuse } => {
            Some(trace.finding_at_call(FindingKind::MissingAwait { callee, misuse }, call))
        }
        Clue::QueuedInTry { call, callee } => Some(trace.finding_at_call(FindingKind::ThrowPastTry { callee }, call)),
        Clue::Rejected { .. } | Clue::RepeatsForEver | Clue::CannotBeStopped => None,
    }
}

fn unhandled_rejections(trace: &Trace) -> Vec<Finding> {
    let mut calls = trace.clues.iter().filter_map(|clue| match clue {
        Clue::Rejected { call } => Some(*call),
        _ => None,
    });
    if let Ending::Exited { cause: ExitCause::Crashed { rejection: true, .. }, .. } = &trace.ending {
        return fatal_rejection(trace, calls.next_back().flatten()).into_iter().collect();
    }
    let mut warned = Vec::new();
    for (id, step) in trace.steps_with_ids() {
        let Event::Uncaught { message, rejection: true, handled: false } = &step.event else { continue };
        let kind = FindingKind::UnhandledRejection { message: message.clone(), fatal: false };
        match calls.next().flatten() {
            _ if is_fault_in_code(trace, message) => {}
            Some(call) => warned.push(Finding { step: id, ..trace.finding_at_call(kind, call) }),
            None => warned.push(trace.finding(kind, step.site, id)),
        }
    }
    warned
}

fn fatal_rejection(trace: &Trace, call: Option<CallPlace>) -> Option<Finding> {
    let Ending::Exited { cause: ExitCause::Crashed { message, place, .. }, .. } = &trace.ending else { return None };
    let step = trace.steps.iter().rposition(|step| matches!(step.event, Event::Uncaught { .. }));
    // Node calls a throw from a module's body a rejection too, but there is no promise to add a handler to.
    let task = step.and_then(|step| trace.steps[step].task);
    if task.is_some_and(|task| trace.task(task).queue == Queue::Microtask) || is_fault_in_code(trace, message) {
        return None;
    }
    let kind = FindingKind::UnhandledRejection { message: message.clone(), fatal: true };
    let step = step.map_or(trace.last_step(), |step| step as StepId);
    if let Some(call) = call {
        return Some(Finding { step, ..trace.finding_at_call(kind, call) });
    }
    let file = place.as_ref().and_then(|(name, _)| trace.files.iter().position(|file| name.ends_with(file)));
    Some(Finding { kind, file: file.unwrap_or(0) as u32, line: place.as_ref().map(|&(_, line)| line), step })
}

/// A `TypeError` is one too where the code has used a promise as its value.
fn is_fault_in_code(trace: &Trace, message: &str) -> bool {
    let mistook_promise =
        |clue: &Clue| matches!(clue, Clue::MissingAwait { misuse: Misuse::UsedAsValue { .. } | Misuse::Mapped, .. });
    FAULTS_IN_THE_CODE.iter().any(|name| message.starts_with(name))
        || (message.starts_with("TypeError") && trace.clues.iter().any(mistook_promise))
}

fn unsettled(trace: &Trace, note: &Note) -> Option<Finding> {
    let (kind, site) = match *note {
        Note::NeverResumed { site } => (FindingKind::NeverResumed, site),
        Note::NeverSettled { site } => (FindingKind::NeverSettled, site),
        _ => return None,
    };
    let step = trace.steps.iter().rposition(|step| step.site == Some(site));
    Some(trace.finding(kind, Some(site), step.map_or(trace.last_step(), |step| step as StepId)))
}
