//! The tasks that are ready, by priority, and the timers that are not yet.

use std::collections::{BTreeMap, VecDeque};

use hexloop_trace::{Priority, Wake};

use crate::{CallbackId, Nanos};

/// What a timer's task passes on to the timers that it sets.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Firing {
    /// 1 for a timer that no timer set.
    pub nesting: u32,
    pub due: Nanos,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Ready {
    pub id: CallbackId,
    /// When it joined its queue.
    pub since: Nanos,
    pub firing: Option<Firing>,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Delayed {
    pub priority: Priority,
    pub firing: Option<Firing>,
    pub is_response: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Tasks {
    /// No queue is empty.
    ready: BTreeMap<Priority, VecDeque<Ready>>,
    delayed: BTreeMap<(Nanos, CallbackId), Delayed>,
}

impl Tasks {
    /// A task that is due at once joins its queue now. Any other joins it in [`Self::admit_due`].
    pub fn add(&mut self, id: CallbackId, task: Delayed, due: Nanos, now: Nanos) {
        if due > now {
            self.delayed.insert((due, id), task);
        } else {
            self.ready.entry(task.priority).or_default().push_back(Ready { id, since: now, firing: task.firing });
        }
    }

    /// The loop looks at its timers only between tasks. So one that fell due during a long task goes behind all that
    /// the task queued.
    pub fn admit_due(&mut self, now: Nanos) {
        while let Some(first) = self.delayed.first_entry().filter(|first| first.key().0 <= now) {
            let ((due, id), task) = first.remove_entry();
            self.add(id, task, due, now);
        }
    }

    /// The oldest of the most urgent.
    pub fn first(&self) -> Option<(Priority, Ready)> {
        let (&priority, queue) = self.ready.last_key_value()?;
        Some((priority, *queue.front()?))
    }

    pub fn pop(&mut self) -> Option<(Priority, Ready)> {
        let mut queue = self.ready.last_entry()?;
        let popped = (*queue.key(), queue.get_mut().pop_front()?);
        if queue.get().is_empty() {
            queue.remove();
        }
        Some(popped)
    }

    pub fn cancel(&mut self, id: CallbackId) {
        self.delayed.retain(|&(_, other), _| other != id);
        self.ready.retain(|_, queue| {
            queue.retain(|task| task.id != id);
            !queue.is_empty()
        });
    }

    pub fn delayed(&self) -> usize {
        self.delayed.len()
    }

    /// The due time of each that is not ready, the soonest first.
    pub fn calendar(&self) -> impl Iterator<Item = (Nanos, CallbackId)> {
        self.delayed.keys().copied()
    }

    pub fn next_due(&self) -> Option<(Nanos, Wake)> {
        let (&(due, _), task) = self.delayed.first_key_value()?;
        Some((due, if task.is_response { Wake::Network } else { Wake::Timer }))
    }

    pub fn due(&self, id: CallbackId) -> Option<Nanos> {
        self.calendar().find(|&(_, other)| other == id).map(|(due, _)| due)
    }
}
