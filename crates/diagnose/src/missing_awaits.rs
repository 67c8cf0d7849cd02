//! Promises that nothing waited for, where that is a mistake. Starting work and going on is not one in itself.

use std::collections::HashSet;

use hexloop_trace::{Clue, Ending, ExitCause, Misuse};
use oxc_ast::AstKind;

use crate::{
    Evidence, PromiseRecord, PromiseState,
    calls::{Call, Maker},
    source::{Node, Sources},
    uses::Use,
};

const TIMERS: [&str; 2] = ["setTimeout", "setImmediate"];

pub fn find(sources: &Sources<'_>, evidence: &Evidence) -> Vec<Clue> {
    let mut clues = Vec::new();
    let mut judged = HashSet::new();
    for promise in evidence.promises.iter().filter(|promise| !promise.handled) {
        if !judged.insert((&promise.stack, promise.entered, promise.parent.is_some(), promise.outlived_callback)) {
            continue;
        }
        let Some(call) = sources.call_of(promise) else { continue };
        let Some(misuse) = (Suspect { sources, evidence, promise, call }).misuse() else { continue };
        let clue = Clue::MissingAwait { call: call.place(), callee: call.callee(), misuse };
        if !clues.contains(&clue) {
            clues.push(clue);
        }
    }
    clues
}

struct Suspect<'s, 'a> {
    sources: &'s Sources<'a>,
    evidence: &'s Evidence,
    promise: &'s PromiseRecord,
    call: Call<'s, 'a>,
}

impl Suspect<'_, '_> {
    fn misuse(&self) -> Option<Misuse> {
        let usage = self.call.node.usage();
        if self.call.maker == Maker::ArrayMethod {
            return self.misuse_by_array_method(usage);
        }
        // A function may take either a value or a promise, and wait for only some of those that it is given.
        let is_never_taken =
            self.sources.async_function_of(self.promise).is_some() && !self.evidence.has_awaited_sibling(self.promise);
        match usage {
            Use::Value(line) => Some(Misuse::UsedAsValue { line }),
            // Programs about promises print them on purpose, but those make them with `Promise` and `then`.
            Use::Printed(line) if self.call.maker != Maker::Promise && self.lost_a_value() => {
                Some(Misuse::UsedAsValue { line })
            }
            Use::Passed(line) if is_never_taken && self.lost_a_value() => Some(Misuse::UsedAsValue { line }),
            Use::Discarded if self.promise.outlived_callback => self.misuse_by_dropping(),
            _ => None,
        }
    }

    /// Whether the promise's value was never taken, and no code was left that might have taken it.
    fn lost_a_value(&self) -> bool {
        match &self.sources.trace.ending {
            Ending::Exited { cause: ExitCause::Idle, .. } | Ending::Waiting { .. } => {
                self.promise.state == PromiseState::Fulfilled { has_value: true }
            }
            // The function that was given the promise has tripped over it.
            Ending::Exited { cause: ExitCause::Crashed { message, .. }, .. } => {
                let is_about_value = message.starts_with("TypeError") || message.starts_with("AssertionError");
                is_about_value && !self.call.node.parent().is_call_to(&["push"]) && !self.is_in_array()
            }
            _ => false,
        }
    }

    fn is_in_array(&self) -> bool {
        matches!(self.call.node.parent().kind(), AstKind::ArrayExpression(_))
    }

    fn misuse_by_array_method(&self, usage: Use) -> Option<Misuse> {
        let node = self.call.node;
        let gives_promises = node.is_call_to(&["map", "flatMap"]);
        if node.is_call_to(&["forEach"]) || (gives_promises && usage == Use::Discarded) {
            let matters = self.promise.outlived_callback && (node.is_followed() || self.has_waiting_caller());
            return matters.then_some(if gives_promises { Misuse::Mapped } else { Misuse::IgnoredByMethod });
        }
        if !gives_promises {
            return Some(Misuse::IgnoredByMethod);
        }
        // A `for` loop that has yet to reach this promise may still await it.
        let is_final =
            matches!(self.sources.trace.ending, Ending::Exited { cause: ExitCause::Idle, .. } | Ending::Waiting { .. });
        let was_any_awaited = self.evidence.has_awaited_sibling(self.promise);
        let is_awaited_as_array = matches!(node.parenthesised().parent().kind(), AstKind::AwaitExpression(_));
        // Node's own code leaves promises about, so only that of an async function is sure to be in the array.
        let is_never_awaited = is_final && self.sources.async_function_of(self.promise).is_some();
        (!was_any_awaited && (is_awaited_as_array || is_never_awaited)).then_some(Misuse::Mapped)
    }

    fn misuse_by_dropping(&self) -> Option<Misuse> {
        let node = self.call.node;
        let goes_on = node.is_followed() || node.is_in_loop();
        if self.is_cut_off_by_exit() {
            return Some(Misuse::CutOffByExit);
        }
        if self.call.maker == Maker::Promise {
            // A chain says what happens next by itself, but a bare timer in a promise can only be meant as a pause.
            return (goes_on && node.is_call_to(&["Promise"]) && only_waits(node)).then_some(Misuse::Dropped);
        }
        if self.is_in_continued_chain() {
            return Some(Misuse::NotReturned);
        }
        let matters = match self.call.maker {
            Maker::Function(function) if only_waits(function) => true,
            Maker::Function(_) if goes_on && self.crashed_too_early() => true,
            Maker::Function(function) if runs_beside_caller(function, node) => false,
            Maker::Function(_) => node.could_await() && (goes_on || self.has_waiting_caller()),
            // `Promise.all(jobs);` is one way to start several jobs and leave them running.
            _ if node.is_call_on("Promise") && !node.could_await() => false,
            _ => goes_on || self.has_waiting_caller(),
        };
        matters.then_some(Misuse::Dropped)
    }

    fn is_cut_off_by_exit(&self) -> bool {
        let Ending::Exited { cause: ExitCause::Requested { site: Some(exit) }, .. } = self.sources.trace.ending else {
            return false;
        };
        let is_same_function =
            self.sources.statement(exit).is_some_and(|it| it.function() == self.call.node.function());
        self.promise.state == PromiseState::Pending
            && self.promise.made_in_last_callback
            && self.call.maker != Maker::Promise
            && is_same_function
    }

    /// Whether the code after the call tripped over something that was not there yet.
    fn crashed_too_early(&self) -> bool {
        let Ending::Exited { cause: ExitCause::Crashed { message, .. }, .. } = &self.sources.trace.ending else {
            return false;
        };
        message.starts_with("TypeError: Cannot read properties of")
            && self.promise.state == PromiseState::Pending
            && self.promise.made_in_last_callback
            && matches!(self.call.node.callee(), Some(callee) if callee.is_member_expression())
    }

    /// Whether the call is in an async function whose own promise something waited for, and so was told too soon.
    fn has_waiting_caller(&self) -> bool {
        let function = self.call.node.function().filter(|function| function.is_async_function());
        function.is_some()
            && self.evidence.awaited_calls.iter().any(|call| self.sources.function(call.function) == function)
    }

    /// Whether the call is in a `then` callback that returns nothing, and whose chain goes on.
    fn is_in_continued_chain(&self) -> bool {
        let Some(callback) = self.call.node.function().filter(|function| !function.is_async_function()) else {
            return false;
        };
        let returns = callback
            .subtree()
            .any(|node| matches!(node.kind(), AstKind::ReturnStatement(_)) && node.function() == Some(callback));
        let link = callback.parent();
        !returns && link.is_call_to(&["then"]) && matches!(link.usage(), Use::Awaited | Use::Returned)
    }
}

/// Whether code does nothing but settle a promise from a timer.
fn only_waits(code: Node<'_, '_>) -> bool {
    let calls = code.subtree().filter(|node| node.callee().is_some());
    // It may say that it is about to wait.
    let calls: Vec<_> = calls.skip_while(|call| call.is_call_on("console") && call.function() == Some(code)).collect();
    let assigns =
        code.subtree().any(|it| matches!(it.kind(), AstKind::AssignmentExpression(_) | AstKind::UpdateExpression(_)));
    let is_settling = |call: &Node<'_, '_>| {
        call.calls_parameter() && call.ancestors().any(|outer| outer.is_call_to(&["Promise"]) && code.contains(outer))
    };
    !assigns
        && calls.iter().any(|call| call.is_call_to(&TIMERS))
        && calls.iter().all(|call| call.is_call_to(&TIMERS) || call.is_call_to(&["Promise"]) || is_settling(call))
}

/// Whether a function is plainly background work: it is started where it is written, starts its own next round, or
/// loops until something else tells it to stop.
fn runs_beside_caller(function: Node<'_, '_>, call: Node<'_, '_>) -> bool {
    let loops = function.subtree().any(|node| match node.kind() {
        AstKind::WhileStatement(_) => true,
        AstKind::ForStatement(it) => it.test.is_none(),
        AstKind::ForOfStatement(it) => it.r#await,
        _ => false,
    });
    loops || call.contains(function) || function.contains(call)
}
