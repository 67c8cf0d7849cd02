//! The program's promises and calls, and who waits for which. These tables stand beside the steps and add none.
//!
//! What happens between two steps shows from the later one on.

use serde::{Deserialize, Serialize};

use crate::{SiteId, Span, StepId, TaskId};

/// An index into [`Trace::promises`](crate::Trace::promises). Promise 0 is shown as `P1`.
pub type PromiseId = u32;
/// An index into [`Trace::calls`](crate::Trace::calls).
pub type CallId = u32;
/// An index into [`Trace::chains`](crate::Trace::chains).
pub type ChainId = u32;

/// A promise that the program made or waited for. Those that Node keeps to itself are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "PromiseRecord")]
pub struct Promise {
    pub maker: Maker,
    /// The statement that was running when it was made.
    pub site: Option<SiteId>,
    /// The code that made it, in the file of `site`: one `.then(…)` of a long chain, or else the whole statement.
    pub span: Span,
    pub made: StepId,
    pub settled: Option<Settlement>,
    pub chain: ChainId,
    /// How many promises the run had made before it, Node's own included.
    pub serial: u32,
}

/// What made a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Maker {
    /// A call of one of the program's async functions.
    Call(CallId),
    New,
    Resolve,
    Reject,
    WithResolvers,
    Try,
    Then,
    Catch,
    Finally,
    All,
    AllSettled,
    Any,
    Race,
    /// One of Node's functions, or the language itself, as for an `await` of a thenable.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settlement {
    pub step: StepId,
    pub rejected: bool,
    /// A short preview of the value or the reason.
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PromiseState {
    Pending,
    Fulfilled,
    Rejected,
}

/// A stretch of the run in which something waits for a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    /// None for an `await` of a plain value, a `for await`, and a thenable that is not a promise.
    pub promise: Option<PromiseId>,
    pub waiter: Waiter,
    /// The `await`, the `return` of a promise, or else the statement that began the wait.
    pub site: Option<SiteId>,
    pub from: StepId,
    /// The step at which the waiter went on. None if it never did.
    pub until: Option<StepId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Waiter {
    /// The promise that `then`, `catch` or `finally` returned.
    Then(PromiseId),
    /// A call that is paused at an `await`.
    Await(CallId),
    /// The promise of `Promise.all`, `allSettled`, `any` or `race`.
    Combinator(PromiseId),
    /// A promise that was resolved with the other, and has to follow it.
    Follower(PromiseId),
}

/// What a microtask does for a promise when it has none of the program's callbacks to call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hop {
    pub kind: HopKind,
    /// The promise that is waited for. None for a thenable, a plain value, or a promise that Node keeps to itself.
    pub from: Option<PromiseId>,
    /// The promise that waits.
    pub to: PromiseId,
    /// The code that caused the hop.
    pub site: Option<SiteId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum HopKind {
    /// `to` was resolved with `from`, and subscribes to it. `returned` says that a `return` did so.
    Follows { returned: bool },
    /// `to` takes the result of `from`, which it follows.
    Adopts,
    /// `to` has no callback for the way in which `from` settled, and takes its result as it is.
    Passes,
    /// A combinator such as `Promise.all` learns that one of its items has settled.
    Counts,
    /// One of the turns that `finally` takes after its callback, before `to` has the result.
    Finishes,
}

/// One call of one of the program's functions, from its start to its end, across any suspensions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Invocation {
    /// A site of kind `Function` or `File`.
    pub function: SiteId,
    /// Short previews of its first arguments, such as `10, 'a'`.
    pub arguments: String,
    /// The call beneath it when it began.
    pub caller: Option<CallId>,
    pub began: StepId,
    pub ended: Option<StepId>,
    /// The promise of an async function's result.
    pub promise: Option<PromiseId>,
    /// The task in which it began.
    pub task: Option<TaskId>,
}

/// Promises of which each has the next as its only waiter, with the calls and tasks that work for them. An async
/// call shares the chain of the call that awaits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chain {
    /// The promise that names the chain: that of its outermost async call, or else its first.
    pub head: PromiseId,
}

impl Promise {
    /// How it had settled just after a step, if it had.
    pub fn settled_by(&self, step: StepId) -> Option<&Settlement> {
        self.settled.as_ref().filter(|settled| settled.step <= step)
    }

    pub fn state_at(&self, step: StepId) -> PromiseState {
        match self.settled_by(step) {
            None => PromiseState::Pending,
            Some(settled) if settled.rejected => PromiseState::Rejected,
            Some(_) => PromiseState::Fulfilled,
        }
    }
}

impl Wait {
    /// Whether it lasts just after a step.
    pub fn covers(&self, step: StepId) -> bool {
        self.from <= step && self.until.is_none_or(|until| until > step)
    }
}

impl Maker {
    /// The code that makes such a promise. None where the call or the statement says it better.
    pub fn code(self) -> Option<&'static str> {
        Some(match self {
            Self::New => "new Promise",
            Self::Resolve => "Promise.resolve",
            Self::Reject => "Promise.reject",
            Self::WithResolvers => "Promise.withResolvers",
            Self::Try => "Promise.try",
            Self::Then => ".then(…)",
            Self::Catch => ".catch(…)",
            Self::Finally => ".finally(…)",
            Self::All => "Promise.all",
            Self::AllSettled => "Promise.allSettled",
            Self::Any => "Promise.any",
            Self::Race => "Promise.race",
            Self::Call(_) | Self::Other => return None,
        })
    }
}
