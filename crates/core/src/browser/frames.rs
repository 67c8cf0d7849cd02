//! When frames come, and the callbacks that wait for them.

use std::{collections::VecDeque, mem};

use hexloop_trace::TurnReason;

use super::turns::Window;
use crate::{CallbackId, MILLI, Nanos, START};

/// At 60 Hz.
pub(super) const FRAME: Nanos = 16_667_000;
const FIRST_FRAME: Window = Window { earliest: 0, due: START + 11 * MILLI, latest: START + 24 * MILLI };
/// How soon a page at rest usually gets a frame that it asks for.
const FROM_REST: Nanos = 800_000;
/// How far a frame of a running animation may be off the beat.
const JITTER: Nanos = 2 * MILLI;
/// With no frame for this long, the next goes ahead of every task.
const OVERDUE_AFTER: Nanos = 100 * MILLI;

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Frames {
    /// When the next frame comes. None while nothing needs one.
    pub window: Option<Window>,
    /// Whether a click has been handled, and nothing else since.
    pub follows_input: bool,
    requested: VecDeque<CallbackId>,
    render: Option<CallbackId>,
    /// Why the frame that is under way began, and its callbacks that are still to run.
    batch: Option<(TurnReason, VecDeque<CallbackId>)>,
    last: Option<LastFrame>,
}

#[derive(Clone, Copy, Debug, Hash)]
struct LastFrame {
    began: Nanos,
    /// The display's refresh that it belonged to.
    beat: Nanos,
    /// Whether it followed another directly. Only then is it known where the display's beat falls.
    was_on_beat: bool,
}

impl Frames {
    pub fn request_callback(&mut self, id: CallbackId, now: Nanos) {
        self.requested.push_back(id);
        self.request(now);
    }

    /// A change that a frame's own callback makes is drawn by that frame.
    pub fn request_render(&mut self, id: CallbackId, now: Nanos) {
        self.render = Some(id);
        if self.batch.is_none() {
            self.request(now);
        }
    }

    fn request(&mut self, now: Nanos) {
        let window = match self.last {
            None if now < FIRST_FRAME.due => FIRST_FRAME,
            Some(LastFrame { beat, was_on_beat, .. }) if now < beat + FRAME => {
                let due = beat + FRAME;
                let earliest = if was_on_beat { due - JITTER } else { now + MILLI };
                Window { earliest: earliest.clamp(now, due), due, latest: due + JITTER }
            }
            _ => Window { earliest: now, due: now + FROM_REST, latest: now + FRAME },
        };
        self.window.get_or_insert(window);
    }

    pub fn cancel(&mut self, id: CallbackId) {
        self.requested.retain(|&other| other != id);
        if let Some((_, batch)) = &mut self.batch {
            batch.retain(|&other| other != id);
        }
        if self.requested.is_empty() && self.render.is_none() {
            self.window = None;
        }
    }

    pub fn first_callback(&self) -> Option<CallbackId> {
        self.requested.front().copied()
    }

    pub fn has_callbacks(&self) -> bool {
        !self.requested.is_empty()
    }

    pub fn is_overdue(&self, now: Nanos) -> bool {
        now - self.last.map_or(START, |last| last.began) > OVERDUE_AFTER
    }

    pub fn begin(&mut self, now: Nanos, reason: TurnReason) {
        let due = self.window.take().map_or(now, |window| window.due);
        let was_on_beat = self.last.is_some_and(|last| due == last.beat + FRAME);
        let beat = if was_on_beat { now - now.saturating_sub(due) % FRAME } else { now };
        self.last = Some(LastFrame { began: now, beat, was_on_beat });
        self.follows_input = false;
        self.batch = Some((reason, mem::take(&mut self.requested)));
    }

    /// Why the frame that is under way began.
    pub fn under_way(&self) -> Option<TurnReason> {
        self.batch.as_ref().map(|(reason, _)| *reason)
    }

    pub fn has_batch_left(&self) -> bool {
        self.batch.as_ref().is_some_and(|(_, batch)| !batch.is_empty())
    }

    pub fn next_callback(&mut self) -> Option<CallbackId> {
        self.batch.as_mut()?.1.pop_front()
    }

    /// Gives the rendering, if the document has changed.
    pub fn end(&mut self) -> Option<CallbackId> {
        self.batch = None;
        if self.requested.is_empty() {
            self.window = None;
        }
        self.render.take()
    }
}
