//! Gives one thread's recording the ids that it has in the trace of the whole run.

use hexloop_trace::{CallId, Event, Maker, PromiseId, StepId, Trace, Waiter};

/// The new id of each of a thread's things, or else what is added to the old one.
#[derive(Default)]
pub struct Numbering {
    pub steps: Vec<StepId>,
    pub writes: Vec<u32>,
    pub calls: Vec<CallId>,
    pub promises: Vec<PromiseId>,
    pub first_task: u32,
    pub first_frame: u32,
    pub first_chain: u32,
}

impl Numbering {
    /// What was to show at a step that never came shows at the thread's last.
    pub fn step(&self, step: StepId) -> StepId {
        self.steps.get(step as usize).or(self.steps.last()).copied().unwrap_or(0)
    }

    /// Leaves the output alone.
    pub fn apply(&self, trace: &mut Trace) {
        let step = |id| self.step(id);
        let task = |id: u32| id + self.first_task;
        let frame = |id: u32| id + self.first_frame;
        let chain = |id: u32| id + self.first_chain;
        let call = |id: CallId| self.calls[id as usize];
        let promise = |id: PromiseId| self.promises[id as usize];

        for it in &mut trace.steps {
            (it.task, it.frame) = (it.task.map(task), it.frame.map(frame));
            match &mut it.event {
                Event::Queued(id) | Event::Cancelled(id) | Event::JobFinished(id) => *id = task(*id),
                Event::Started(id) | Event::Ended(id) => *id = task(*id),
                Event::Printed(write) => *write = self.writes[*write as usize],
                _ => {}
            }
        }
        for it in &mut trace.tasks {
            (it.queued, it.started, it.ended) = (step(it.queued), it.started.map(step), it.ended.map(step));
            (it.parent, it.chain) = (it.parent.map(task), it.chain.map(chain));
            if let Some(hop) = &mut it.hop {
                (hop.from, hop.to) = (hop.from.map(promise), promise(hop.to));
            }
        }
        for it in &mut trace.frames {
            (it.caller, it.call) = (it.caller.map(frame), it.call.map(call));
        }
        for it in trace.holds.iter_mut().chain(&mut trace.idle_handles) {
            (it.from, it.until) = (step(it.from), it.until.map(step));
        }
        for it in &mut trace.calls {
            (it.began, it.ended) = (step(it.began), it.ended.map(step));
            (it.caller, it.promise, it.task) = (it.caller.map(call), it.promise.map(promise), it.task.map(task));
        }
        for it in &mut trace.promises {
            (it.made, it.chain) = (step(it.made), chain(it.chain));
            if let Maker::Call(id) = &mut it.maker {
                *id = call(*id);
            }
            if let Some(settled) = &mut it.settled {
                settled.step = step(settled.step);
            }
        }
        for it in &mut trace.waits {
            (it.promise, it.from, it.until) = (it.promise.map(promise), step(it.from), it.until.map(step));
            match &mut it.waiter {
                Waiter::Await(id) => *id = call(*id),
                Waiter::Then(id) | Waiter::Combinator(id) | Waiter::Follower(id) => *id = promise(*id),
            }
        }
        for it in &mut trace.chains {
            it.head = promise(it.head);
        }
    }
}
