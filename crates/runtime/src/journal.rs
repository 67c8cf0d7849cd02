//! All that passed between a program and the core, so that a search can try other timings without the engine.

use hexloop_core::{Action, Op, Reply};
use hexloop_trace::SiteId;

#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub entries: Vec<Entry>,
    /// What the run cost to compute, in statements or their equivalent.
    pub work: u64,
}

#[derive(Clone, Debug)]
pub enum Entry {
    /// A call of [`EventLoop::apply`](hexloop_core::EventLoop::apply).
    Applied { op: Op, reply: Reply, origin: Option<Box<Origin>> },
    /// A call of [`EventLoop::next`](hexloop_core::EventLoop::next).
    Next(Action),
}

/// What in the program asked for an operation.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub api: String,
    pub site: Option<SiteId>,
    pub line: Option<u32>,
}
