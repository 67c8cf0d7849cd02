//! Callbacks that wait their turn, and what keeps the process alive.

use serde::{Deserialize, Serialize};

use crate::{ChainId, Hop, Micros, SiteId, StepId, Turn};

/// An index into [`Trace::tasks`](crate::Trace::tasks). Ids are not in queue order: sort by [`Task::queued`].
pub type TaskId = u32;

/// Where a task waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Queue {
    /// The entry file. It waits nowhere.
    Script,
    Tick,
    Microtask,
    Timers,
    Pending,
    Poll,
    Check,
    Close,
    /// The listeners of `beforeExit`, `exit` or `unhandledRejection`. They wait nowhere.
    Process,
    /// A browser's tasks, from every source.
    Task,
    /// The callbacks of `requestAnimationFrame`.
    Frame,
    /// The drawing of a changed document.
    Render,
    Idle,
}

/// What a task is there for, where its queue and its [`Detail`] do not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// A callback that the program asked for, or I/O on the way to one.
    #[default]
    Callback,
    /// One firing of a timer that repeats.
    Interval,
    /// A tick, timer or immediate that Node queues for its own work. It may go on to call the program's code.
    Internal,
    /// The empty immediate that Node queues after a handled exception.
    Recovery,
    /// The entry file, or the loader that starts on it.
    Script,
    /// The listeners of `beforeExit`.
    BeforeExit,
    /// The listeners of `exit`.
    Exit,
    /// The report of rejections that have no handler, which ends a drain.
    RejectionReport,
    /// A request that the visitor sends to one of the program's servers.
    Visitor,
    /// The rest of a browser's task, after a microtask checkpoint: an event's next listener, or the page's next script.
    SameTask,
    /// A real click.
    Click,
    /// The end of a page's loading: its modules, and then the events `DOMContentLoaded` and `load`.
    Loading,
}

/// One run of one callback. Each firing of an interval and each pool trip is a task of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub queue: Queue,
    #[serde(default)]
    pub role: Role,
    /// A caption for what made it, in Node's words: `setTimeout`, `fs.readFile`, `await`, `beforeExit`. It is only
    /// for showing: logic reads `role`.
    pub api: String,
    /// The statement that queued it. Work that Node queues for itself inherits its parent's origin, but Node's own
    /// timers and immediates have none.
    pub origin: Option<SiteId>,
    /// The user's function that it calls, or the `await` that it resumes. None where it enters no user code.
    pub callback: Option<SiteId>,
    /// The task that was running when it was queued.
    pub parent: Option<TaskId>,
    pub detail: Detail,
    pub queued: StepId,
    /// None if it was cancelled, never ran, or ran after the trace was truncated.
    pub started: Option<StepId>,
    /// The step that ended or cancelled it.
    pub ended: Option<StepId>,
    /// Why the loop ran it when it did. None unless the loop itself ran it, and in the earliest trace files.
    #[serde(default)]
    pub turn: Option<Turn>,
    /// The chain of promises that it works for.
    #[serde(default)]
    pub chain: Option<ChainId>,
    /// What it does, if it is a hidden hop towards one of the program's promises.
    #[serde(default)]
    pub hop: Option<Hop>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Detail {
    None,
    /// Timers of one `delay_ms` share a list.
    Timer {
        delay_ms: u32,
        due: Micros,
    },
    Job(Job),
    Microtask(MicrotaskKind),
    /// An event of a socket, server or port, such as `connect`, `data`, `message` or `close`.
    Event {
        name: String,
    },
    /// The answer to a real request. `arrives` is None while it is unanswered.
    Response {
        request: String,
        arrives: Option<Micros>,
    },
}

/// One trip through the thread pool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    /// What the thread does: `open`, `read`, `pbkdf2`.
    pub operation: String,
    /// This trip's number and the number of trips, where a call takes several.
    pub trip: Option<(u32, u32)>,
    /// The thread, from 0, and the time at which it took the job. None while no thread was free.
    pub taken: Option<(u32, Micros)>,
    pub finished: Option<Micros>,
}

/// Where a pool job is at some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobStatus {
    WaitsForThread,
    OnThread(u32),
    Finished,
}

impl Job {
    /// Threads work on while the main thread is busy, so this goes by the time, and not by the steps.
    pub fn status_at(&self, time: Micros) -> JobStatus {
        match (self.taken, self.finished) {
            (_, Some(finished)) if finished <= time => JobStatus::Finished,
            (Some((thread, taken)), _) if taken <= time => JobStatus::OnThread(thread),
            _ => JobStatus::WaitsForThread,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MicrotaskKind {
    /// A promise job that calls one of the user's functions.
    Reaction,
    /// Resumes an `await`.
    Await,
    /// Calls `then` on a promise or thenable that another promise was resolved with.
    Thenable,
    /// A `queueMicrotask` callback.
    Explicit,
    /// A job that enters none of the user's code.
    Engine,
}

/// A stretch of the run during which something kept the process alive. A timer or a pool job does so until its
/// callback has returned, and a handle until it has closed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hold {
    pub kind: HoldKind,
    /// Such as a server's port. It may be empty.
    pub label: String,
    pub site: Option<SiteId>,
    pub from: StepId,
    /// The first step at which it no longer held.
    pub until: Option<StepId>,
}

impl Hold {
    /// Whether it holds just after a step.
    pub fn covers(&self, step: StepId) -> bool {
        self.from <= step && self.until.is_none_or(|until| until > step)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum HoldKind {
    Timer,
    Interval,
    Immediate,
    Job,
    Server,
    Socket,
    Port,
    Request,
    /// An `fs.watch`.
    Watcher,
    Worker,
    /// A child process, or a pipe or channel between it and its parent.
    Child,
    /// A call that blocks the thread until another acts, such as `Atomics.wait`.
    Blocked,
    /// Standard input, while it is a terminal that is being read.
    Input,
}
