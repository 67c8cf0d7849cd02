//! Values. A trace holds none: each of these comes from running the program again.

use serde::{Deserialize, Serialize};

use crate::{CallId, PromiseId, SiteId, Span, StepId};

/// The variables just after one step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inspection {
    pub step: StepId,
    /// If not, the rest is empty: a file has a `with`, or the second run did not match the first.
    pub is_known: bool,
    /// One for each call of [`State::stack`](crate::State::stack), the innermost first.
    pub stack: Vec<FrameValues>,
    /// The first calls that are paused at an `await`, the oldest first.
    pub paused: Vec<FrameValues>,
    /// The top level of the entry file, as indices into `variables`. It outlives the file's own frame.
    pub top_level: Vec<u32>,
    /// Each once, however many frames see it.
    pub variables: Vec<Variable>,
    /// What the values unfold to.
    pub objects: Vec<Unfolded>,
    /// One for each of the first `AsyncLocalStorage`s that the program has made. Empty while no call is running.
    #[serde(default)]
    pub stores: Vec<Store>,
}

/// What `getStore()` gives at a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Store {
    /// A variable in scope that holds the storage, or else `(storage)`.
    pub storage: String,
    /// A preview, which is `undefined` where there is no store.
    pub value: String,
    pub lost: Option<LostStore>,
}

/// A callback was made where there was a store, but began without it. The running code comes from that callback.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LostStore {
    /// A preview of the store that it lacks.
    pub value: String,
    /// The call that had the store, and made the callback.
    pub maker: CallId,
    pub callback: CallId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameValues {
    pub call: Option<CallId>,
    /// Indices into [`Inspection::variables`]: those in scope, from the innermost scope outwards. One whose `owner` is
    /// another call is an enclosing variable.
    pub variables: Vec<u32>,
}

/// One variable of one call, or of one pass of a loop. It is the same at every step of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct VariableId {
    pub scope: u32,
    pub index: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub id: VariableId,
    /// `this` counts as an argument of a function that uses it.
    pub name: String,
    pub is_argument: bool,
    /// Whether it always stands for one function, class or import, and so is no data.
    pub is_definition: bool,
    /// The call that it belongs to.
    pub owner: Option<CallId>,
    /// An index into [`Trace::files`](crate::Trace::files).
    pub file: u32,
    /// Each place that names it, the declaration first.
    pub mentions: Vec<Span>,
    /// None until its `let`, `const` or `class` has run.
    pub value: Option<Value>,
    /// As `util.inspect` gives it, on several lines if it is long. Where that would run the program's code, or show
    /// the inside of one of Node's objects, it is the preview.
    pub text: String,
    /// Whether it has got its value, or the value has changed, since the stop before, when stepping by line.
    pub changed: bool,
    /// The preview that it had before that change, if it had a value.
    pub was: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value {
    /// One short line. `…` stands for what is left out.
    pub preview: String,
    /// An index into [`Inspection::objects`], if it unfolds. Cycles lead back to the same index.
    pub object: Option<u32>,
    /// Its card, if it is one of the trace's promises.
    pub promise: Option<PromiseId>,
    /// For the `resolve` or `reject` of one of those promises, that promise.
    pub settles: Option<PromiseId>,
}

/// The properties, items or entries of an object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unfolded {
    pub members: Vec<Member>,
    /// How many more it has.
    pub left_out: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// A property's name, an index, or the preview of a Map's key.
    pub key: String,
    pub value: Value,
    /// As [`Variable::changed`].
    pub changed: bool,
}

/// A variable, or a property that is reached from one. Its history includes each change to the object that it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Watch {
    pub variable: VariableId,
    /// The [`Member::key`]s that lead from the variable to the property. Empty for the variable itself.
    pub path: Vec<String>,
    /// The step at which the path is followed.
    pub step: StepId,
}

/// Reads and writes by the program's own code, in the order in which they happened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AccessLog {
    pub accesses: Vec<Access>,
    /// False if some are missing: there were too many, the trace was truncated, or a loop was charged and not run.
    pub complete: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    /// The same number for the same variable, the same property of one object, or the same key of one Map or Set.
    pub subject: u32,
    /// The code that names it here: `stock`, `account.balance`, `cache.get(key)`.
    pub name: String,
    pub kind: AccessKind,
    /// A preview of what was read or written. For a method such as `push` or `set`, of the collection after it.
    pub value: String,
    /// The latest step before it. A write shows in the values from the next step on.
    pub step: StepId,
    /// An index into [`Trace::files`](crate::Trace::files).
    pub file: u32,
    pub span: Span,
    /// The statement that was running.
    pub site: Option<SiteId>,
    /// The innermost call.
    pub call: Option<CallId>,
    /// Whether the subject is a `var` that is declared in a loop, so that all passes share it.
    pub is_loop_var: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AccessKind {
    /// A declaration, or a call, gives a variable its first value.
    Declare,
    Read,
    Write,
}
