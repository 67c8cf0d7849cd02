//! All that passed between a program and the core, so that a search can try other timings without the engine.

use hexloop_core::{Action, Op, Reply};
use hexloop_trace::SiteId;

#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub entries: Vec<Entry>,
    /// For each write of the run, how many entries came before it.
    pub writes: Vec<usize>,
    /// What the run cost to compute, in statements or their equivalent.
    pub work: u64,
    /// Each with the number of entries that came before it.
    pub marks: Vec<(usize, Mark)>,
    /// False if no timing at all could have changed the run.
    pub timing_had_say: bool,
    /// Set if timing decided only which of a worker's letters shared a poll.
    pub one_way: Option<crate::OneWay>,
}

/// What a search needs to tell whether the order of two callbacks matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A part of the disk, known by a digest of its name, was used.
    Used { resource: u32, how: Use },
    /// The work since the last action or `Joined` has used nothing that other callbacks share, apart from the disk.
    Private,
    /// A promise that only a `Promise.all` waits for is fulfilled. `pending` counts it and the others of that group.
    Joined { group: u32, pending: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Read,
    /// A change that commutes with others of its kind, as a new name in a directory's listing does.
    Add,
    Write,
}

#[derive(Clone, Debug)]
pub enum Entry {
    /// A call of [`Scheduler::apply`](hexloop_core::Scheduler::apply).
    Applied { op: Op, reply: Reply, origin: Option<Box<Origin>> },
    /// A call of [`Scheduler::next`](hexloop_core::Scheduler::next).
    Next(Action),
}

/// What in the program asked for an operation.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub api: String,
    pub site: Option<SiteId>,
    pub line: Option<u32>,
    /// The program's innermost calls, the innermost first. It is empty where Node goes on with work of its own.
    pub stack: Vec<OpenCall>,
}

/// A call of one of the program's functions that has not returned yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpenCall {
    pub function: SiteId,
    /// The statement that it has reached.
    pub at: SiteId,
}
