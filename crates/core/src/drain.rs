//! The tick queue, and the drain that follows a callback.

use std::collections::VecDeque;

use crate::CallbackId;

/// First in, first out, with no limit: a tick queued by a tick runs in the same drain.
pub type TickQueue = VecDeque<CallbackId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrainStep {
    Tick(CallbackId),
    /// Run microtasks until none is left. The engine holds that queue.
    Microtasks,
    /// Report the promises that are rejected with no handler, or that got one late.
    Rejections,
}

/// One drain, as in Node's `processTicksAndRejections`. A throw abandons it, and what is left waits for the next.
#[derive(Debug, Default)]
pub struct Drain {
    microtasks_ran_last: bool,
}

impl Drain {
    pub fn next(&mut self, ticks: &mut TickQueue, rejections_wait: bool) -> Option<DrainStep> {
        let step = match ticks.pop_front() {
            Some(tick) => DrainStep::Tick(tick),
            None if !self.microtasks_ran_last => DrainStep::Microtasks,
            None if rejections_wait => DrainStep::Rejections,
            None => return None,
        };
        self.microtasks_ran_last = step == DrainStep::Microtasks;
        Some(step)
    }
}
