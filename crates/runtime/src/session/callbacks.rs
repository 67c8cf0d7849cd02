//! The life of a callback: queued, perhaps cancelled, begun and ended.

use std::collections::BTreeMap;

use hexloop_core::{CallbackId, Drain, DrainStep, Nanos, Op, TickQueue};
use hexloop_trace::{Detail, HoldKind, Limit, Micros, MicrotaskKind, OpenHandle, Queue, Role, SiteId, TaskId};

use super::{Session, core_link::trace_time};
use crate::{engine::Job, recorder::NewTask};

const QUEUEING_COST: Nanos = 1_000;
const TICK_COST: Nanos = 1_000;
const MICROTASK_COST: Nanos = 150;

/// A callback to be queued.
pub struct Callback<'a> {
    pub queue: Queue,
    pub role: Role,
    pub api: &'a str,
    /// The user's function that it calls, if that is known.
    pub function: Option<SiteId>,
    pub detail: Detail,
    /// What it counts as while it keeps the process alive.
    pub kind: Option<HoldKind>,
}

#[derive(Clone, Copy)]
struct Waiting {
    queue: Queue,
    origin: Option<SiteId>,
    kind: Option<HoldKind>,
    task: Option<TaskId>,
}

#[derive(Default)]
pub(super) struct Callbacks {
    /// Callbacks and holds draw their ids from one count, from 1.
    last_id: CallbackId,
    waiting: BTreeMap<CallbackId, Waiting>,
    ticks: TickQueue,
    pub open: BTreeMap<CallbackId, OpenHandle>,
    /// The queue and the origin of the callback that is running.
    running: Option<(Queue, Option<SiteId>)>,
}

impl Callbacks {
    pub fn task(&self, id: CallbackId) -> Option<TaskId> {
        self.waiting.get(&id)?.task
    }
}

impl Session {
    /// The statement that is running, or else the one that queued the running callback.
    pub fn site(&self) -> Option<SiteId> {
        self.statement().or_else(|| self.callbacks.borrow().running?.1)
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.borrow().is_recording()
    }

    /// The time in the trace after `delay` from now.
    pub fn trace_time_after(&self, delay: Nanos) -> Micros {
        trace_time(self.now().saturating_add(delay))
    }

    pub(super) fn running_queue(&self) -> Queue {
        self.callbacks.borrow().running.map_or(Queue::Process, |(queue, _)| queue)
    }

    /// Gives the callback an id, and the core the operation that `op` makes of it.
    pub fn enqueue(&self, callback: Callback<'_>, op: impl FnOnce(CallbackId) -> Op) -> rquickjs::Result<CallbackId> {
        let api = callback.api;
        let id = self.add_waiting(callback)?;
        self.note_activity();
        self.spend(QUEUEING_COST);
        self.apply(op(id), api);
        Ok(id)
    }

    pub fn enqueue_tick(&self, callback: Callback<'_>) -> rquickjs::Result<CallbackId> {
        let id = self.add_waiting(callback)?;
        self.callbacks.borrow_mut().ticks.push_back(id);
        Ok(id)
    }

    pub fn cancel(&self, id: CallbackId) {
        self.forget(id);
        self.apply(Op::Cancel(id), "");
    }

    /// Drops a callback that the core has been told to drop.
    pub fn forget(&self, id: CallbackId) {
        let Some(waiting) = self.callbacks.borrow_mut().waiting.remove(&id) else { return };
        self.record(|recorder, moment| {
            recorder.end_hold(id);
            recorder.cancel(moment, waiting.task);
        });
    }

    pub fn set_ref(&self, id: CallbackId, refed: bool) {
        let Some(&Waiting { kind: Some(kind), origin, .. }) = self.callbacks.borrow().waiting.get(&id) else { return };
        self.apply(Op::SetRef { id, refed }, "");
        self.record(
            |recorder, _| if refed { recorder.begin_hold(id, kind, "", origin) } else { recorder.end_hold(id) },
        );
    }

    pub fn hold(&self, kind: HoldKind, label: String) -> rquickjs::Result<CallbackId> {
        let (id, site) = (self.new_id()?, self.site());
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

    pub fn next_in_drain(&self, drain: &mut Drain) -> Option<DrainStep> {
        drain.next(&mut self.callbacks.borrow_mut().ticks, self.rejections_wait.get())
    }

    pub fn begin_queued(&self, id: CallbackId) -> rquickjs::Result<()> {
        self.count_callback()?;
        let waiting = self.callbacks.borrow_mut().waiting.remove(&id).expect("the core runs only what was queued");
        self.set_running(waiting.queue, waiting.origin);
        if waiting.queue == Queue::Tick {
            self.spend(TICK_COST);
        }
        self.record(|recorder, moment| {
            recorder.end_hold(id);
            recorder.start(moment, waiting.task);
        });
        Ok(())
    }

    /// Begins the entry script, or the listeners of one of the process's own events.
    pub fn begin_unqueued(&self, role: Role, api: &'static str) {
        let queue = if role == Role::Script { Queue::Script } else { Queue::Process };
        self.set_running(queue, None);
        self.record(|recorder, moment| recorder.start_unqueued(moment, queue, role, api));
    }

    pub fn begin_microtask(&self) -> rquickjs::Result<()> {
        self.count_callback()?;
        self.spend(MICROTASK_COST);
        let origin = self.recorder.borrow_mut().claim_microtask();
        self.set_running(Queue::Microtask, origin);
        self.record(|recorder, moment| recorder.start_microtask(moment));
        Ok(())
    }

    pub fn name_microtask(&self, kind: MicrotaskKind, function: Option<SiteId>) {
        self.recorder.borrow_mut().name_running(kind, function);
    }

    pub fn end_task(&self) {
        self.unwind();
        self.callbacks.borrow_mut().running = None;
        self.record(|recorder, moment| recorder.end(moment));
        self.recorder.borrow_mut().stop_naming();
    }

    pub fn pass_marker(&self) -> rquickjs::Result<()> {
        self.recorder.borrow_mut().pass_marker();
        self.engine.run_job()
    }

    /// After a stop, shows the microtasks that were still waiting. Each names itself at its first hook, which then
    /// throws, so none has any effect.
    pub fn record_leftover_microtasks(&self) {
        while self.recorder.borrow().has_unclaimed_microtasks() {
            match self.engine.next_job() {
                Some(Job::Marker) => self.recorder.borrow_mut().pass_marker(),
                Some(Job::Real) => _ = self.recorder.borrow_mut().claim_microtask(),
                None => return,
            }
            _ = self.engine.run_job();
        }
    }

    /// Says that the program has moved to `site`, which is the origin of the microtasks that it queues next.
    pub(super) fn follow(&self, site: SiteId) {
        self.recorder.borrow_mut().follow(Some(site));
    }

    fn set_running(&self, queue: Queue, origin: Option<SiteId>) {
        self.callbacks.borrow_mut().running = Some((queue, origin));
        self.recorder.borrow_mut().follow(origin);
    }

    fn add_waiting(&self, callback: Callback<'_>) -> rquickjs::Result<CallbackId> {
        let Callback { queue, role, api, function, detail, kind } = callback;
        let (id, origin) = (self.new_id()?, self.site());
        let task = self.record(|recorder, moment| {
            let task = recorder.queue(moment, NewTask { queue, role, api, origin, callback: function, detail });
            kind.inspect(|&kind| recorder.begin_hold(id, kind, "", origin));
            task
        });
        self.callbacks.borrow_mut().waiting.insert(id, Waiting { queue, origin, kind, task });
        Ok(id)
    }

    fn new_id(&self) -> rquickjs::Result<CallbackId> {
        self.check_running()?;
        let mut callbacks = self.callbacks.borrow_mut();
        if (callbacks.waiting.len() + callbacks.open.len()) as u64 >= self.program.settings.limits.handles {
            drop(callbacks);
            return Err(self.stop_at_limit(Limit::Handles));
        }
        callbacks.last_id += 1;
        Ok(callbacks.last_id)
    }
}
