//! The life of a callback: queued, perhaps cancelled, begun and ended.

use std::collections::BTreeMap;

use hexloop_core::{CallbackId, Drain, DrainStep, Nanos, Op, Reply, TickQueue};
use hexloop_trace::{Detail, HoldKind, Limit, Micros, MicrotaskKind, OpenHandle, Queue, Role, SiteId, TaskId};

use super::Agent;
use crate::{engine::Job, recorder::NewTask, world::trace_time};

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

/// What the agent keeps of a callback, whether it records or not.
#[derive(Clone, Copy)]
pub(super) struct Queued {
    queue: Queue,
    pub origin: Option<SiteId>,
    pub kind: Option<HoldKind>,
    task: Option<TaskId>,
}

#[derive(Clone, Copy)]
struct Running {
    /// None for a microtask, the entry script and the process's own events, which the core does not queue.
    id: Option<CallbackId>,
    callback: Queued,
}

impl Running {
    fn unqueued(queue: Queue, origin: Option<SiteId>) -> Self {
        Self { id: None, callback: Queued { queue, origin, kind: None, task: None } }
    }
}

#[derive(Default)]
pub(super) struct Callbacks {
    /// Callbacks and holds draw their ids from one count, from 1.
    last_id: CallbackId,
    waiting: BTreeMap<CallbackId, Queued>,
    ticks: TickQueue,
    pub open: BTreeMap<CallbackId, OpenHandle>,
    running: Option<Running>,
}

impl Callbacks {
    pub fn task(&self, id: CallbackId) -> Option<TaskId> {
        self.waiting.get(&id)?.task
    }

    pub fn waiting(&self, id: CallbackId) -> Option<Queued> {
        self.waiting.get(&id).copied()
    }

    /// The running callback, if it has this id.
    pub fn running(&self, id: CallbackId) -> Option<Queued> {
        self.running.filter(|running| running.id == Some(id)).map(|running| running.callback)
    }
}

impl Agent {
    /// The statement that is running, or else the one that queued the running callback.
    pub fn site(&self) -> Option<SiteId> {
        self.statement().or_else(|| self.callbacks.borrow().running?.callback.origin)
    }

    /// The time in the trace after `delay` from now.
    pub fn trace_time_after(&self, delay: Nanos) -> Micros {
        trace_time(self.now().saturating_add(delay))
    }

    pub fn running_queue(&self) -> Queue {
        self.callbacks.borrow().running.map_or(Queue::Process, |running| running.callback.queue)
    }

    /// Gives the callback an id, and the core the operation that `op` makes of it.
    pub fn enqueue(&self, callback: Callback<'_>, op: impl FnOnce(CallbackId) -> Op) -> rquickjs::Result<CallbackId> {
        let api = callback.api;
        // The cost comes first, so that the step has the very time at which a free thread takes a job.
        self.spend(QUEUEING_COST);
        let id = self.add_waiting(callback)?;
        self.note_activity();
        if let Reply::Jobs(jobs) = self.apply(op(id), api) {
            self.early_work.set(jobs);
        }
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
            recorder.end_hold_at_next_step(id);
            recorder.cancel(moment, waiting.task);
        });
    }

    pub fn next_in_drain(&self, drain: &mut Drain) -> Option<DrainStep> {
        drain.next(&mut self.callbacks.borrow_mut().ticks, self.rejections_wait.get())
    }

    pub fn begin_queued(&self, id: CallbackId) -> rquickjs::Result<()> {
        self.count_callback()?;
        let waiting = self.callbacks.borrow_mut().waiting.remove(&id).expect("the core runs only what was queued");
        self.set_running(Running { id: Some(id), callback: waiting });
        if waiting.queue == Queue::Tick {
            self.spend(TICK_COST);
        }
        self.record(|recorder, moment| {
            // Node stops counting an immediate before its callback, and a timer or a request after it.
            if waiting.kind == Some(HoldKind::Immediate) {
                recorder.end_hold_at_next_step(id);
            }
            recorder.start(moment, waiting.task);
        });
        Ok(())
    }

    /// Begins the entry script, or the listeners of one of the process's own events.
    pub fn begin_unqueued(&self, role: Role, api: &'static str) {
        let queue = if role == Role::Script { Queue::Script } else { Queue::Process };
        self.set_running(Running::unqueued(queue, None));
        self.record(|recorder, moment| recorder.start_unqueued(moment, queue, role, api));
    }

    pub fn begin_microtask(&self) -> rquickjs::Result<()> {
        self.count_callback()?;
        self.spend(MICROTASK_COST);
        let origin = self.world.recorder.borrow_mut().claim_microtask();
        self.set_running(Running::unqueued(Queue::Microtask, origin));
        self.record(|recorder, moment| recorder.start_microtask(moment));
        Ok(())
    }

    pub fn name_microtask(&self, kind: MicrotaskKind, function: Option<SiteId>) {
        self.world.recorder.borrow_mut().name_running(kind, function);
    }

    pub fn end_task(&self) {
        self.unwind();
        let id = self.callbacks.borrow_mut().running.take().and_then(|running| running.id);
        self.record(|recorder, moment| {
            if let Some(id) = id {
                recorder.end_hold_at_next_step(id);
            }
            recorder.end(moment);
        });
        self.world.recorder.borrow_mut().stop_naming();
    }

    pub fn pass_marker(&self) -> rquickjs::Result<()> {
        self.world.recorder.borrow_mut().pass_marker();
        self.engine.run_job()
    }

    /// After a stop, shows the microtasks that were still waiting. Each names itself at its first hook, which then
    /// throws, so none has any effect.
    pub fn record_leftover_microtasks(&self, ctx: &rquickjs::Ctx<'_>) {
        while self.world.recorder.borrow().has_unclaimed_microtasks() {
            match self.engine.next_job() {
                Some(Job::Marker) => _ = self.pass_marker(),
                Some(Job::Real) => {
                    self.world.recorder.borrow_mut().claim_microtask();
                    _ = self.run_claimed_job(ctx, Vec::new);
                }
                None => return,
            }
        }
    }

    /// Says that the program has moved to `site`, which is the origin of the microtasks that it queues next.
    pub(super) fn follow(&self, site: SiteId) {
        self.world.recorder.borrow_mut().follow(Some(site));
    }

    fn set_running(&self, running: Running) {
        self.callbacks.borrow_mut().running = Some(running);
        self.world.recorder.borrow_mut().follow(running.callback.origin);
    }

    fn add_waiting(&self, callback: Callback<'_>) -> rquickjs::Result<CallbackId> {
        let Callback { queue, role, api, function, detail, kind } = callback;
        let id = self.new_id()?;
        // Node's own timers and immediates follow from no one line of the program.
        let origin = self.site().filter(|_| role != Role::Internal || queue == Queue::Tick);
        let task = self.record(|recorder, moment| {
            let task = recorder.queue(moment, NewTask { queue, role, api, origin, callback: function, detail });
            if let Some(kind) = kind {
                recorder.begin_hold(id, kind, "", origin);
            }
            task
        });
        self.callbacks.borrow_mut().waiting.insert(id, Queued { queue, origin, kind, task });
        Ok(id)
    }

    pub(super) fn new_id(&self) -> rquickjs::Result<CallbackId> {
        self.check_running()?;
        let mut callbacks = self.callbacks.borrow_mut();
        if (callbacks.waiting.len() + callbacks.open.len()) as u64 >= self.world.program.settings.limits.handles {
            drop(callbacks);
            return Err(self.stop_at_limit(Limit::Handles));
        }
        callbacks.last_id += 1;
        Ok(callbacks.last_id)
    }
}
