//! What keeps the process alive: ref'd timers and immediates, handles, and the pool's work.

use hexloop_core::{CallbackId, ChoicePoint, Chooser, Nanos, Notice, Op};
use hexloop_trace::{HoldKind, OpenHandle};

use super::Agent;
use crate::world::trace_time;

impl Agent {
    /// `id` is a timer or an immediate that waits, or the timer whose callback is running.
    pub fn set_ref(&self, id: CallbackId, refed: bool) {
        let waiting = self.callbacks.borrow().waiting(id);
        let Some(callback) = waiting.or_else(|| self.callbacks.borrow().running(id)) else { return };
        let Some(kind) = callback.kind else { return };
        if waiting.is_some() {
            self.apply(Op::SetRef { id, refed }, "");
        }
        if refed {
            self.record(|recorder, _| recorder.begin_hold(id, kind, "", callback.origin));
        } else {
            self.record(|recorder, _| recorder.end_hold(id));
        }
    }

    /// Says that the running timer is about to be set again, and that its next firing takes over its hold.
    pub fn hand_over_hold(&self, id: CallbackId) {
        self.record(|recorder, _| recorder.end_hold_at_next_step(id));
    }

    pub fn hold(&self, kind: HoldKind, label: String) -> rquickjs::Result<CallbackId> {
        let id = self.new_id()?;
        let site = self.site();
        self.record(|recorder, _| recorder.begin_hold(id, kind, &label, site));
        self.callbacks.borrow_mut().open.insert(id, OpenHandle { kind, label, site });
        self.apply(Op::Hold, "");
        Ok(id)
    }

    pub fn release(&self, id: CallbackId) {
        if self.callbacks.borrow_mut().open.remove(&id).is_some() {
            self.record(|recorder, _| recorder.end_hold(id));
            self.apply(Op::Release, "");
        }
    }

    /// Notes a handle that is open and ref'd but waits for nothing. The core does not hear of it.
    pub fn begin_idle(&self, kind: HoldKind) -> rquickjs::Result<CallbackId> {
        let id = self.new_id()?;
        let site = self.site();
        self.record(|recorder, _| recorder.begin_idle(id, kind, site));
        Ok(id)
    }

    pub fn end_idle(&self, id: CallbackId) {
        self.record(|recorder, _| recorder.end_idle(id));
    }

    /// The core settles a job only when the main thread looks. A run can end before it does, as when `process.exit`
    /// follows a busy wait, so a copy of the core is asked what the threads had done by then.
    pub(super) fn record_unseen_pool_work(&self) {
        let mut core = self.core.event_loop.borrow().boxed_copy();
        let mut seen = LikelyNotices(Vec::new());
        core.apply(Op::Spend(self.now() - core.now()), &mut seen);
        core.apply(Op::FinishedJobs, &mut seen);
        let callbacks = self.callbacks.borrow();
        let mut recorder = self.world.recorder.borrow_mut();
        for notice in seen.0 {
            match notice {
                Notice::JobTaken { id, thread, since } => {
                    recorder.take_job(callbacks.task(id), thread, trace_time(since));
                }
                Notice::JobFinished { id, since } => recorder.set_finished(callbacks.task(id), trace_time(since)),
                _ => {}
            }
        }
    }
}

/// Gives every choice its likely answer, and keeps the core's notices.
struct LikelyNotices(Vec<Notice>);

impl Chooser for LikelyNotices {
    fn choose(&mut self, _: &ChoicePoint<'_>) -> u32 {
        0
    }

    fn observe(&mut self, _: Nanos, notice: Notice) {
        self.0.push(notice);
    }
}
