//! Where an error that nothing caught should have been caught.

use hexloop_trace::{CallPlace, Clue, Ending, Event, ExitCause, Misuse};

use crate::{
    Evidence, PromiseRecord, PromiseState,
    calls::{Call, Maker},
    source::{Node, Sources},
    uses::Use,
};

pub fn find(sources: &Sources<'_>, evidence: &Evidence) -> Vec<Clue> {
    let mut clues = Vec::new();
    for &id in &evidence.reported {
        let Some(promise) = id.and_then(|id| evidence.promise(id)) else {
            clues.push(Clue::Rejected { call: None });
            continue;
        };
        let passed_through = passed_through(evidence, promise);
        let mut calls = passed_through.iter().rev().filter_map(|promise| sources.call_of(promise));
        match calls.find(left_try) {
            Some(call) => {
                clues.push(Clue::Rejected { call: Some(call.place()) });
                clues.push(Clue::MissingAwait { call: call.place(), callee: call.callee(), misuse: Misuse::LeftTry });
            }
            None => clues.push(Clue::Rejected { call: unhandled_call(sources, promise, &passed_through) }),
        }
    }
    // A promise that is returned from a `try` gets past its `catch` even if a caller handles it.
    let rejected = evidence.promises.iter().filter(|promise| matches!(promise.state, PromiseState::Rejected { .. }));
    for call in rejected.filter_map(|promise| sources.call_of(promise)) {
        let clue = Clue::MissingAwait { call: call.place(), callee: call.callee(), misuse: Misuse::LeftTry };
        let is_returned = call.node.usage() == Use::Returned && call.maker != Maker::Promise;
        if is_returned && left_try(&call) && !clues.contains(&clue) {
            clues.push(clue);
        }
    }
    clues.extend(queued_in_try(sources));
    clues
}

/// The promises that were rejected with the same error, the outermost first.
fn passed_through<'e>(evidence: &'e Evidence, promise: &'e PromiseRecord) -> Vec<&'e PromiseRecord> {
    match promise.state {
        PromiseState::Rejected { reason: Some(_) } => {
            evidence.promises.iter().filter(|other| other.state == promise.state).collect()
        }
        _ => vec![promise],
    }
}

fn left_try(call: &Call<'_, '_>) -> bool {
    let usage = call.node.usage();
    let is_returned_by_async = usage == Use::Returned && call.node.function().is_some_and(Node::is_async_function);
    let is_unawaited = is_returned_by_async || !matches!(usage, Use::Awaited | Use::Returned | Use::Deliberate);
    let is_plain_call = call.maker != Maker::ArrayMethod || call.node.is_call_to(&["forEach"]);
    call.node.is_in_try() && is_unawaited && is_plain_call && !matches!(usage, Use::Passed(_))
}

/// The call that lacks a handler. A call like `main()` stands for the whole program, and Node's call of a listener
/// is on no line, so for those it is the place where the error arose.
fn unhandled_call(
    sources: &Sources<'_>,
    promise: &PromiseRecord,
    passed_through: &[&PromiseRecord],
) -> Option<CallPlace> {
    let own = sources.call_of(promise);
    if let Some(call) = own.filter(|call| !starts_program(call)) {
        return Some(call.place());
    }
    let at_statement = |promise: &PromiseRecord| {
        let statement = promise.stack.first()?.site;
        Some(CallPlace { statement, line: sources.trace.site(statement).span.line })
    };
    if let Ending::Exited { cause: ExitCause::Crashed { place: Some(_), .. }, .. } = sources.trace.ending {
        return None;
    }
    let innermost = passed_through.iter().rev().find(|promise| !promise.stack.is_empty())?;
    sources.call_of(innermost).map(|call| call.place()).or_else(|| at_statement(innermost))
}

fn starts_program(call: &Call<'_, '_>) -> bool {
    let Maker::Function(function) = call.maker else { return false };
    let has_arguments = call.node.kind().as_call_expression().is_some_and(|it| !it.arguments.is_empty());
    let is_last_word = call.node.function().is_none() && !call.node.is_followed() && !has_arguments;
    call.node.usage() == Use::Discarded && (is_last_word || call.node.contains(function))
}

/// `try { setTimeout(() => { throw … }) } catch {}`.
fn queued_in_try(sources: &Sources<'_>) -> Option<Clue> {
    let trace = sources.trace;
    let Ending::Exited { cause: ExitCause::Crashed { rejection: false, .. }, .. } = trace.ending else { return None };
    let step = trace.steps.iter().rfind(|step| matches!(step.event, Event::Uncaught { .. }))?;
    let task = trace.task(step.task.filter(|_| !trace.truncated)?);
    let (statement, callback) = (task.origin?, sources.function(task.callback?)?);
    let calls = sources.statement(statement)?.own_calls();
    let node = calls.into_iter().rfind(|call| call.is_in_try() && call.contains(callback))?;
    let call = Call { node, statement, maker: Maker::Library };
    Some(Clue::QueuedInTry { call: call.place(), callee: call.callee() })
}
