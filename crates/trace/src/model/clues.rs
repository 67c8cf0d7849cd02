//! What the steps alone do not show, worked out from the source as the run ends. Findings are made from these.

use serde::{Deserialize, Serialize};

use crate::SiteId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Clue {
    /// A call gave a promise that nothing ever waited for, though the code needed it to.
    MissingAwait { call: CallPlace, callee: String, misuse: Misuse },
    /// Where the promise of a rejection that Node reported was made. There is one for each report, in order.
    Rejected { call: Option<CallPlace> },
    /// The run crashed in a callback that this call queued from inside a `try`.
    QueuedInTry { call: CallPlace, callee: String },
    /// A limit ended the run in a loop or a recursion, and nothing that decides whether it goes on can change.
    RepeatsForEver,
    /// A limit ended the run, and no code that could still run clears a timer, closes a server or exits.
    CannotBeStopped,
}

/// A call, which may be on a later line of its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallPlace {
    pub statement: SiteId,
    pub line: u32,
}

/// What the code did with a promise instead of waiting for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Misuse {
    /// Used the promise itself, on this line, where its value was meant.
    UsedAsValue { line: u32 },
    /// Went straight on.
    Dropped,
    /// Did not return it from a `then` callback, so the chain went straight on.
    NotReturned,
    /// Ended the process while it was pending.
    CutOffByExit,
    /// Left the `try` block before it was rejected.
    LeftTry,
    /// Gave an async function to an array method that ignores promises, such as `forEach` or `filter`.
    IgnoredByMethod,
    /// Made an array of promises with `map`, and waited for none of them.
    Mapped,
}
