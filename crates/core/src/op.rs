//! What goes into the loop, and what comes out.

use crate::{Nanos, PagePlace};

/// Names one run of one callback. The caller gives out ids in increasing order, and never uses one twice.
pub type CallbackId = u32;

/// What the program asks of the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// The main thread works for this long.
    Spend(Nanos),
    /// It spins for this long, or until just after the next millisecond boundary if that comes first.
    Spin(Nanos),
    /// It loads an API, which typically takes this long.
    FirstUse(Nanos),
    /// It loads an API that may also take any of `slow_factors` times as long. Each factor is at least 2.
    FirstUseOrSlower {
        typical: Nanos,
        slow_factors: &'static [u32],
    },
    /// Short for `FirstUseOrSlower` with [`SLOW_BUILD_FACTORS`](crate::SLOW_BUILD_FACTORS).
    FirstWrite(Nanos),
    /// The engine has this many tasks of its own for the next poll. Each ends with a drain.
    EngineTasks(u8),
    /// The program reads the clock, to a multiple of `resolution`. `again` marks a read that follows another with
    /// nothing but work between them, as in a busy wait.
    ReadClock {
        resolution: Nanos,
        again: bool,
    },
    /// Reads the timer clock just before the callback of the interval that is running.
    MarkBeat,
    /// `from_beat` counts from the last `MarkBeat` instead of from now. `replaces` is the timer being refreshed.
    StartTimer {
        id: CallbackId,
        delay_ms: u32,
        from_beat: bool,
        replaces: Option<CallbackId>,
    },
    Enqueue {
        id: CallbackId,
        place: Place,
    },
    /// Withdraws any waiting callback but a pool job's.
    Cancel(CallbackId),
    /// The ref'd timer that is running, which has this delay, is cleared.
    ClearRunningTimer(u32),
    /// Sets whether a timer or an immediate keeps the loop alive.
    SetRef {
        id: CallbackId,
        refed: bool,
    },
    /// A handle or a request starts to keep the loop alive.
    Hold,
    Release,
    /// libuv begins to wait for something on the socket with this descriptor.
    Watch(u32),
    /// A message port with this number is made, or has closed.
    OpenPort(u32),
    ClosePort(u32),
    /// Takes effect only before the first job.
    SetPoolSize(u32),
    /// Asks which pool jobs have finished and not yet been called back.
    FinishedJobs,
    /// The running callback stands for work that Node does outside JavaScript, so no drain follows it.
    SkipDrain,
    /// The last callback or drain ended in an exception, and a listener handled it.
    Threw,
    /// The program draws a random value.
    Draw,
    /// The timer that is started next stands for I/O, so a search may give it any length.
    StandsForIo,
    /// The socket event that is queued next is data that another connection's may overtake.
    MayBeOvertaken,
    /// From now on, a sleep until a timer ends only at a tick of the system's timer, which has this period.
    TimerTick(Nanos),
    /// A page has printed something, so it is not yet quiet enough for a click.
    Printed,
    /// All that other threads send up to this time has been queued. From the first of these on, each poll waits for
    /// one: see [`Action::AwaitThreads`].
    ThreadsReached(Nanos),
    /// Poll sleeps until this time, at which another thread wakes it.
    WokenAt(Nanos),
    /// Jobs of other threads fill the pool until this time, so the job that is queued next starts no sooner.
    PoolBusyUntil(Nanos),
    /// A choice with free answers in one of several threads. They all go through the main thread's loop, so that one
    /// schedule holds them. The reply is [`Reply::Drawn`].
    Choose {
        kind: crate::ChoiceKind,
        thread: hexloop_trace::ThreadName,
    },
}

impl Op {
    /// The callback that it queues.
    pub fn queues(self) -> Option<CallbackId> {
        match self {
            Self::StartTimer { id, .. } | Self::Enqueue { id, .. } => Some(id),
            _ => None,
        }
    }

    /// The waiting callback that it withdraws.
    pub fn withdraws(self) -> Option<CallbackId> {
        match self {
            Self::Cancel(id) | Self::StartTimer { replaces: Some(id), .. } => Some(id),
            _ => None,
        }
    }

    /// The same operation with another id for each callback that it names.
    pub fn map_ids(mut self, other_id: &dyn Fn(CallbackId) -> CallbackId) -> Self {
        match &mut self {
            Self::StartTimer { id, replaces, .. } => (*id, *replaces) = (other_id(*id), replaces.map(other_id)),
            Self::Enqueue { id, .. } | Self::Cancel(id) | Self::SetRef { id, .. } => *id = other_id(*id),
            _ => {}
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Pending,
    /// An I/O event that becomes ready after `delay`.
    Poll {
        delay: Nanos,
    },
    /// An event that is ready now on the socket with this descriptor.
    Socket(u32),
    /// A further callback of the poll event that is being served, as when libuv reads a socket again.
    SameEvent,
    /// A real request that has had no answer for `silence` after it was sent.
    Unanswered {
        silence: Nanos,
    },
    /// A message for the port with this number. Ports are numbered in order of creation.
    Port(u32),
    Pool {
        duration: Nanos,
        slow_io: bool,
    },
    Check,
    Close,
    /// One that only a browser's loop has.
    Page(PagePlace),
}

/// What the program learns from an [`Op`]. Only this and the order of [`Action`]s can change what it does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reply {
    Nothing,
    Time(Nanos),
    /// The jobs whose work is done, in that order. It is also the reply to queueing a job that does its
    /// [work early](crate::ChoiceKind::EarlyWork).
    Jobs(Vec<CallbackId>),
    /// The answer to [`ChoiceKind::Random`](crate::ChoiceKind::Random).
    Drawn(u32),
}

/// What the caller must do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Run(CallbackId),
    /// Run a [`Drain`](crate::Drain).
    Drain,
    /// Emit `beforeExit`.
    BeforeExit,
    /// Emit `exit`. Nothing follows.
    Exit,
    /// Poll would sleep for ever. Make something ready, or stop.
    Idle,
    /// The clock cannot move on until the host knows more about a real request. The loop has other work after
    /// `timeout`.
    AwaitHost {
        timeout: Option<Nanos>,
    },
    /// Poll has to know what other threads send before `until`, when the loop has work of its own. Answer with
    /// [`Op::ThreadsReached`].
    AwaitThreads {
        until: Option<Nanos>,
    },
}
