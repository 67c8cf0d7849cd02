//! Code that was still waiting when the process ran out of work, unless it is meant to be left waiting: the loser of a
//! `Promise.race`, or a worker with nothing more to take.

use std::collections::{BTreeSet, HashMap};

use hexloop_trace::{Ending, ExitCause, Note, SiteId, SiteKind};
use oxc_ast::AstKind;

use crate::{
    Evidence, PromiseId, PromiseRecord, PromiseState,
    source::{Node, Sources},
};

const MOST_NOTES: usize = 100;

/// What waits for a promise, at the end of all the chains that start from it. A later variant outranks an earlier one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Waiter {
    /// Nothing, or only a `catch`.
    #[default]
    Nothing,
    /// An `await`, or `Promise.all`.
    Other,
    Callback,
    /// Something that can go on without it.
    Race,
}

pub fn find(sources: &Sources<'_>, evidence: &Evidence) -> Vec<Note> {
    let pending: Vec<_> = evidence.promises.iter().filter(|promise| promise.state == PromiseState::Pending).collect();
    let waiters = waiters(sources, &pending);
    let functions_with = |waiter: Waiter| -> BTreeSet<SiteId> {
        let promises = pending.iter().filter(|promise| waiters[&promise.id] == waiter);
        promises.filter_map(|promise| promise.entered).collect()
    };

    // A function that lost a race is abandoned, and so is all that it has called. Callers come first.
    let mut abandoned = functions_with(Waiter::Race);
    abandoned.retain(|&function| sources.function(function).is_some_and(Node::is_async_function));
    let is_made_by = |promise: &PromiseRecord, functions: &BTreeSet<SiteId>| {
        promise.stack.iter().any(|call| functions.contains(&call.function))
    };
    for promise in &pending {
        if is_made_by(promise, &abandoned) {
            abandoned.extend(promise.entered);
        }
    }
    // So is what an idle worker has called to get its next job.
    let watched = &functions_with(Waiter::Other) | &functions_with(Waiter::Callback);
    let idle = evidence.suspended.iter().filter(|call| {
        let is_file = sources.trace.site(call.function).kind == SiteKind::File;
        !is_file && !watched.contains(&call.function) && sources.statement(call.site).is_some_and(is_in_endless_loop)
    });
    let idle: Vec<_> = idle.collect();
    for promise in pending.iter().filter(|promise| idle.iter().any(|call| is_made_at(sources, promise, call.site))) {
        abandoned.extend(promise.entered);
    }

    let awaits = evidence.suspended.iter().filter(|call| {
        sources.trace.site(call.site).kind == SiteKind::Await
            && !abandoned.contains(&call.function)
            && !idle.contains(call)
            && !has_thrown(sources, evidence, call.function)
    });
    let awaits: BTreeSet<_> = awaits.map(|call| call.site).collect();

    // The promise of an async function is stuck only because one of its `await`s is.
    let roots = pending.iter().filter(|promise| {
        promise.parent.is_none()
            && waiters[&promise.id] == Waiter::Callback
            && sources.async_function_of(promise).is_none()
            && !is_made_by(promise, &abandoned)
    });
    let roots: BTreeSet<_> = roots.filter_map(|promise| Some(promise.stack.first()?.site)).collect();

    let never_resumed = awaits.into_iter().map(|site| Note::NeverResumed { site });
    never_resumed.chain(roots.into_iter().map(|site| Note::NeverSettled { site })).take(MOST_NOTES).collect()
}

/// Code with no hook for a throw looks suspended still, after the promise that it awaited was rejected.
fn has_thrown(sources: &Sources<'_>, evidence: &Evidence, function: SiteId) -> bool {
    let site = sources.trace.site(function);
    if site.kind == SiteKind::File {
        return !matches!(sources.trace.ending, Ending::Exited { cause: ExitCause::UnsettledAwait, .. });
    }
    let own = || evidence.promises.iter().filter(|promise| promise.entered == Some(function));
    own().any(|promise| matches!(promise.state, PromiseState::Rejected { .. }))
        && own().all(|promise| promise.state != PromiseState::Pending)
}

fn is_made_at(sources: &Sources<'_>, promise: &PromiseRecord, site: SiteId) -> bool {
    promise.stack.iter().any(|call| sources.statement(call.site) == sources.statement(site))
}

fn waiters(sources: &Sources<'_>, pending: &[&PromiseRecord]) -> HashMap<PromiseId, Waiter> {
    let mut waiters = HashMap::new();
    // Children come after their parents, so going backwards each promise is complete before it is passed on.
    for promise in pending.iter().rev() {
        let without_children = if promise.handled { Waiter::Other } else { Waiter::Nothing };
        let own = *waiters.entry(promise.id).or_insert(without_children);
        if let Some(parent) = promise.parent {
            let waiter = own.max(attached_by(sources, promise));
            let known = waiters.entry(parent).or_default();
            *known = waiter.max(*known);
        }
    }
    waiters
}

/// What the statement that called `then` to make this promise was doing.
fn attached_by(sources: &Sources<'_>, child: &PromiseRecord) -> Waiter {
    let Some(statement) = child.stack.first().and_then(|call| sources.statement(call.site)) else {
        return Waiter::Other;
    };
    let calls = statement.own_calls();
    let makes = |names: &[&str]| calls.iter().any(|call| call.is_call_to(names));
    // A hand-made race passes its own `resolve` to several promises and timers.
    let is_in_executor = statement.function().is_some_and(|function| function.parent().is_call_to(&["Promise"]));
    if makes(&["race", "any"]) || is_in_executor {
        Waiter::Race
    } else if makes(&["then", "finally"]) {
        Waiter::Callback
    } else if makes(&["catch"]) {
        Waiter::Nothing
    } else {
        Waiter::Other
    }
}

/// Whether it is in a loop that only waits for more input, with no code after it that would be missed.
fn is_in_endless_loop(statement: Node<'_, '_>) -> bool {
    std::iter::once(statement).chain(statement.local_ancestors()).any(|node| {
        let has_no_end = match node.kind() {
            AstKind::WhileStatement(it) => it.test.is_literal(),
            AstKind::ForStatement(it) => it.test.is_none(),
            AstKind::ForOfStatement(it) => it.r#await,
            _ => false,
        };
        has_no_end && !node.is_followed()
    })
}
