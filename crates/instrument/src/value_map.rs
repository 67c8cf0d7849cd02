//! What the hooks of a run that looks at values refer to. An ordinary run has none of them.

use hexloop_trace::{SiteId, Span};

/// How much a run is to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Insight {
    Variables,
    /// Each read and write as well.
    Accesses,
}

/// Empty for a file that has a `with`, where a hook could not name a variable without running the program's code.
#[derive(Default)]
pub struct ValueMap {
    /// An inner scope comes after those around it. The file's own is the first.
    pub scopes: Vec<ScopePlan>,
    pub mentions: Vec<Mention>,
}

/// A function, or a block or a loop that declares something.
pub struct ScopePlan {
    pub function: SiteId,
    /// The statements that see it.
    pub span: Span,
    pub variables: Vec<Declared>,
}

pub struct Declared {
    pub name: String,
    pub is_argument: bool,
    /// A function, a class or an import.
    pub is_definition: bool,
    /// Whether another function can see it, and something assigns to it.
    pub is_contested: bool,
    /// A `var` that is declared in a loop, so that all passes share it.
    pub is_loop_var: bool,
    /// The declaration first.
    pub mentions: Vec<Span>,
}

/// Code that reads or writes something, or both.
pub struct Mention {
    pub span: Span,
    pub code: String,
    pub subject: Subject,
    pub reads: bool,
    pub writes: Option<Writing>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Subject {
    /// By its index in its scope.
    Variable(u32),
    Property(String),
    ComputedProperty,
    /// What a method such as `get` or `add` reaches, if it is called on a Map or a Set.
    Entry,
    /// What a method such as `push` or `clear` changes, if it is called on a collection.
    Collection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    Declares,
    Assigns,
    /// As `??=` does.
    MayAssign,
}
