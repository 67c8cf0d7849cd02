//! Idle periods, and the callbacks that wait for them.

use std::{collections::VecDeque, mem};

use super::{frames::FRAME, turns::Window};
use crate::{CallbackId, MILLI, Nanos, START};

/// Just after the first frame.
const FIRST_PERIOD: Nanos = START + 12 * MILLI;
const LONGEST_PERIOD: Nanos = 50 * MILLI;

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct IdlePeriods {
    /// From when the next period may begin, if no task is ready. None while nothing waits for it.
    pub window: Option<Window>,
    requested: VecDeque<CallbackId>,
    /// Those that were waiting when the present period began. One that is requested during it waits for the next.
    batch: VecDeque<CallbackId>,
    period_ends: Nanos,
}

impl IdlePeriods {
    pub fn request(&mut self, id: CallbackId, now: Nanos) {
        self.requested.push_back(id);
        let due = (now + MILLI).max(FIRST_PERIOD).max(self.period_ends);
        self.window.get_or_insert(Window { earliest: now, due, latest: due + FRAME });
    }

    /// A frame ends the period, and the time after it is a new one.
    pub fn follow_frame(&mut self, now: Nanos) {
        self.period_ends = 0;
        if let Some(window) = &mut self.window {
            window.due = window.due.min(now + MILLI);
        }
    }

    pub fn cancel(&mut self, id: CallbackId) {
        self.batch.retain(|&other| other != id);
        self.requested.retain(|&other| other != id);
        if self.requested.is_empty() {
            self.window = None;
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.first_callback().is_some()
    }

    pub fn is_under_way(&self) -> bool {
        !self.batch.is_empty()
    }

    pub fn first_callback(&self) -> Option<CallbackId> {
        self.batch.front().or(self.requested.front()).copied()
    }

    /// Begins a period if none is under way.
    pub fn pop(&mut self, now: Nanos) -> Option<CallbackId> {
        if self.batch.is_empty() {
            self.batch = mem::take(&mut self.requested);
            self.window = None;
            self.period_ends = now + LONGEST_PERIOD;
        }
        self.batch.pop_front()
    }
}
