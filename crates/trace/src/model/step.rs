//! The steps of a run.

use serde::{Deserialize, Serialize};

use crate::{CallId, Micros, SiteId, TaskId};

/// An index into [`Trace::steps`](crate::Trace::steps).
pub type StepId = u32;
/// An index into [`Trace::frames`](crate::Trace::frames).
pub type FrameId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Timers,
    Pending,
    IdlePrepare,
    Poll,
    Check,
    Close,
    // A browser's
    Task,
    Frame,
    Render,
    Idle,
    Wait,
}

impl Phase {
    /// Node's. A run's own are in its [`Layout`](crate::Layout).
    pub const ALL: [Self; 6] = [Self::Timers, Self::Pending, Self::IdlePrepare, Self::Poll, Self::Check, Self::Close];
}

/// Where the process is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// The entry file and the drain after it, before the loop starts.
    Main,
    Loop(Phase),
    BeforeExit,
    Exit,
}

/// One thing that happened. The fields beside `event` give the state just after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub at: Micros,
    /// 0 before the loop starts. It grows as the first phase of the [`Layout`](crate::Layout) begins.
    pub iteration: u32,
    pub stage: Stage,
    /// The task that is running, or that this step ends.
    pub task: Option<TaskId>,
    /// The top of the call stack.
    pub frame: Option<FrameId>,
    /// The place in the source that is running.
    pub site: Option<SiteId>,
    pub event: Event,
}

/// One call, or one stretch of it between suspensions. Frames are shared: a stack is its top frame and the chain of callers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// A site of kind `Function` or `File`.
    pub function: SiteId,
    pub caller: Option<FrameId>,
    /// Where the caller stands while this call runs.
    #[serde(default)]
    pub called_from: Option<SiteId>,
    /// Whether an exception ended the call.
    #[serde(default)]
    pub threw: bool,
    /// The call that it is a stretch of.
    #[serde(default)]
    pub call: Option<CallId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// The step's stage begins: a phase, `beforeExit` or `exit`.
    StageEntered,
    /// Poll had nothing to do, and slept for this long.
    Slept {
        micros: Micros,
        woken_by: Wake,
    },
    Queued(TaskId),
    Cancelled(TaskId),
    Started(TaskId),
    Ended(TaskId),
    /// The main thread learns that this task's job is finished. [`Job::finished`](crate::Job::finished) says since
    /// when.
    JobFinished(TaskId),
    /// The statement at the step's site begins.
    Statement,
    /// The step's frame was called.
    Called,
    /// This function left the stack by a return or a throw. [`Frame::threw`] says which.
    Returned(SiteId),
    /// A function left the stack at the `await` or `yield` at the step's site.
    Suspended,
    /// The step's frame continues after the `await` or `yield` at the step's site.
    Resumed,
    /// An index into [`Trace::output`](crate::Trace::output).
    Printed(u32),
    /// The main thread was held for this long, up to the step's time.
    Blocked {
        micros: Micros,
        by: Blocker,
    },
    /// An exception reached the top of the stack, or a rejection had no handler.
    Uncaught {
        message: String,
        rejection: bool,
        handled: bool,
    },
    /// The last step of a trace that is not truncated. [`Trace::ending`](crate::Trace::ending) says how it ended.
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Wake {
    Timer,
    Pool,
    Network,
    /// A browser's next frame or idle period is due.
    Frame,
    /// The user clicks.
    Input,
    /// Something came from another thread or process.
    Thread,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Blocker {
    /// A loop that waits for the clock.
    BusyWait,
    /// A counted loop that was charged, not run.
    CountedLoop,
    /// A call of a recursion like `fib` that was charged, not made again.
    Recursion,
    /// A synchronous call such as `fs.readFileSync`.
    SyncCall(String),
    /// One long call of a built-in of the language, such as `JSON.parse`.
    BuiltIn(String),
}
