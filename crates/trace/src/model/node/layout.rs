//! Node's loop: libuv's six phases, with the nextTick and microtask queues between callbacks.

use crate::{DrainedLayout, Layout, Phase, PhaseLayout, Queue, Task};

impl Layout {
    /// An iteration is counted from the timers phase, on every version.
    pub fn node() -> Self {
        let phase = |phase: Phase, key: &str, queue| PhaseLayout {
            phase,
            name: phase.name().to_owned(),
            key: key.to_owned(),
            queue,
        };
        let drained = |queue, key: &str| DrainedLayout { queue, key: key.to_owned() };
        Self {
            phases: vec![
                phase(Phase::Timers, "timers", Some(Queue::Timers)),
                phase(Phase::Pending, "pending", Some(Queue::Pending)),
                phase(Phase::IdlePrepare, "idle", None),
                phase(Phase::Poll, "poll", Some(Queue::Poll)),
                phase(Phase::Check, "check", Some(Queue::Check)),
                phase(Phase::Close, "close", Some(Queue::Close)),
            ],
            drained: vec![drained(Queue::Tick, "tick"), drained(Queue::Microtask, "microtask")],
            has_pool: true,
            waiting_room: None,
        }
    }
}

impl Phase {
    /// The same as [`Self::name`].
    pub fn name_in_node(self) -> &'static str {
        self.name()
    }

    /// As its platform's documentation has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Timers => "timers",
            Self::Pending => "pending callbacks",
            Self::IdlePrepare => "idle, prepare",
            Self::Poll => "poll",
            Self::Check => "check",
            Self::Close => "close callbacks",
            Self::Task => "task",
            Self::Frame => "animation frame",
            Self::Render => "render",
            Self::Idle => "idle",
            Self::Wait => "wait",
        }
    }
}

impl Queue {
    /// The phase that serves it.
    pub fn phase(self) -> Option<Phase> {
        match self {
            Self::Timers => Some(Phase::Timers),
            Self::Pending => Some(Phase::Pending),
            Self::Poll => Some(Phase::Poll),
            Self::Check => Some(Phase::Check),
            Self::Close => Some(Phase::Close),
            Self::Task => Some(Phase::Task),
            Self::Frame => Some(Phase::Frame),
            Self::Render => Some(Phase::Render),
            Self::Idle => Some(Phase::Idle),
            Self::Script | Self::Tick | Self::Microtask | Self::Process => None,
        }
    }

    /// Whether it is emptied after every callback.
    pub fn is_drained(self) -> bool {
        matches!(self, Self::Tick | Self::Microtask)
    }
}

impl Task {
    pub fn is_timer(&self) -> bool {
        self.due().is_some()
    }

    pub fn is_immediate(&self) -> bool {
        self.queue == Queue::Check
    }
}
