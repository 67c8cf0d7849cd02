//! Why the loop ran a callback when it did, as the loop itself said.

use serde::{Deserialize, Serialize};

use crate::Priority;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    pub reason: TurnReason,
    /// Set if no drain came between the last callback and this one.
    pub skipped_drain: Option<SkippedDrain>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TurnReason {
    /// It was the oldest in its queue.
    Oldest,
    /// It was the oldest in the pending queue, which had an extra turn straight after poll.
    OldestAfterPoll,
    /// It was the newest of its batch, as the close phase has it.
    Newest,
    /// It was due, and at the head of the list of timers that had expired first.
    TimerDue,
    /// It was next among the pool's finished jobs, which poll serves together.
    JobFinished,
    /// It was next in the kernel's list of what is ready.
    IoReady,
    /// It belongs to the I/O event that was already being served.
    SameEvent,
    /// It was the oldest message of the port whose turn it was.
    PortServed,
    /// It was the oldest of a browser's most urgent tasks, which have this priority.
    MostUrgent(Priority),
    /// The time for a frame had come, and no task was ahead of it.
    FrameDue,
    /// Its frame followed a real click, and so went ahead of the tasks.
    FrameAfterInput,
    /// Its frame had been kept waiting for so long that it went ahead of the tasks.
    FrameOverdue,
}

/// Why ticks and microtasks had to wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SkippedDrain {
    /// The loop runs a whole batch of callbacks before it drains.
    Batch,
    /// An exception cut the drain short, or prevented it.
    Exception,
}
