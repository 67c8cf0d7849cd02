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
