//! The threads of a run that has workers or child processes. These tables stand beside the steps, which are those of
//! all threads in the order of their times.

use serde::{Deserialize, Serialize};

use crate::{Micros, SiteId, StepId, TaskId};

/// An index into [`Threads::all`].
pub type ThreadId = u32;

pub const MAIN_THREAD: ThreadId = 0;

/// Every table is empty for a run that starts no worker and no process.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Threads {
    /// In the order in which they were started, the main thread first.
    pub all: Vec<Thread>,
    /// The thread of each step.
    pub of_steps: Vec<ThreadId>,
    /// One for each write of [`Trace::output`](crate::Trace::output).
    pub authors: Vec<Author>,
    pub messages: Vec<ThreadMessage>,
}

/// One event loop: the main thread's, a worker's or a child process's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Thread {
    pub name: ThreadName,
    /// The thread that started it.
    pub parent: Option<ThreadId>,
    /// The statement that started it.
    pub site: Option<SiteId>,
    /// When it was asked for.
    pub requested: Micros,
    /// When it ended, unless it lasted as long as the run.
    pub ended: Option<Micros>,
    /// None unless it ended by itself.
    pub exit_code: Option<i32>,
    /// Whether it went on after its last recorded step.
    pub truncated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ThreadName {
    Main,
    /// Workers count from 1.
    Worker(u32),
    /// So do child processes.
    Child(u32),
}

/// Whose code printed a write. A worker's console is written by its parent, later, and that is the write's own step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Author {
    pub thread: ThreadId,
    /// None where that thread's steps were not recorded.
    pub step: Option<StepId>,
}

/// Something that one thread sent to another: a message, output, a signal, or word of its start or its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ThreadMessage {
    pub from: ThreadId,
    pub sent: Micros,
    /// The callback that takes it in the other thread.
    pub task: TaskId,
}
