//! Which call and which chain a step belongs to, and each async call as a lane of the timeline.

use crate::{
    CallId, ChainId, Event, FrameId, Invocation, Maker, Micros, Promise, PromiseId, SiteId, StepId, TaskId, Trace,
    Wait, Waiter,
};

/// The most calls that get a lane.
pub const MOST_CALL_LANES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallLanes {
    /// In the order in which the calls began.
    pub lanes: Vec<CallLane>,
    pub left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallLane {
    pub call: CallId,
    pub chain: Option<ChainId>,
    /// From the call's start to its end, with no gaps.
    pub stretches: Vec<Stretch>,
}

/// A part of a call's life in which it runs, or waits at one `await`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// The `await`. None while it runs.
    pub waits_at: Option<SiteId>,
    pub from: Micros,
    pub to: Micros,
    pub first_step: StepId,
    pub last_step: StepId,
}

impl Trace {
    pub fn call(&self, id: CallId) -> &Invocation {
        &self.calls[id as usize]
    }

    pub fn promise(&self, id: PromiseId) -> &Promise {
        &self.promises[id as usize]
    }

    /// The frames on the stack just after a step, the innermost first, as in [`State::stack`](crate::State::stack).
    pub fn frames_at(&self, step: StepId) -> impl Iterator<Item = FrameId> {
        let top = self.steps.get(step as usize).and_then(|step| step.frame);
        std::iter::successors(top, |&frame| self.frame(frame).caller)
    }

    /// The innermost call of an async function on the stack just after a step.
    pub fn async_call_at(&self, step: StepId) -> Option<CallId> {
        self.frames_at(step).filter_map(|frame| self.frame(frame).call).find(|&call| self.call(call).promise.is_some())
    }

    pub fn chain_of_call(&self, call: CallId) -> Option<ChainId> {
        Some(self.promise(self.call(call).promise?).chain)
    }

    /// The chain that the running code works for. Give it [`Output::step`](crate::Output::step) for a write's chain.
    pub fn chain_at(&self, step: StepId) -> Option<ChainId> {
        match self.async_call_at(step) {
            Some(call) => self.chain_of_call(call),
            None => self.task(self.steps.get(step as usize)?.task?).chain,
        }
    }

    /// Each `await` at which a call paused, in order.
    pub fn awaits_of(&self, call: CallId) -> impl Iterator<Item = &Wait> {
        self.waits.iter().filter(move |wait| wait.waiter == Waiter::Await(call))
    }

    /// The wait for a promise that a microtask ends by calling a callback or resuming a call.
    pub fn wait_ended_by(&self, task: TaskId) -> Option<&Wait> {
        let started = self.task(task).started?;
        let resumes = self.steps.get(started as usize + 1).is_some_and(|next| next.event == Event::Resumed);
        let until = Some(started + StepId::from(resumes));
        self.waits.iter().find(|wait| wait.until == until && matches!(wait.waiter, Waiter::Then(_) | Waiter::Await(_)))
    }

    /// The promise that a pending one needs in the end, at the last step. It waits for no single other.
    pub fn root_of(&self, mut promise: PromiseId) -> PromiseId {
        let mut needs = vec![None; self.promises.len()];
        for wait in self.waits.iter().filter(|wait| wait.until.is_none()) {
            let needs_each = |&waiter: &PromiseId| !matches!(self.promise(waiter).maker, Maker::Any | Maker::Race);
            if let Some(waiter) = self.waiting_promise(wait.waiter).filter(needs_each) {
                needs[waiter as usize] = wait.promise;
            }
        }
        // Taking each link once ends a cycle.
        while let Some(needed) = needs[promise as usize].take() {
            promise = needed;
        }
        promise
    }

    /// The code to light at a step: the cause of a hidden hop, or else the step's own site.
    pub fn lit_site(&self, step: StepId) -> Option<SiteId> {
        let step = self.steps.get(step as usize)?;
        let task = match step.event {
            Event::Queued(task) | Event::Started(task) | Event::Ended(task) => Some(task),
            _ => None,
        };
        task.and_then(|task| self.task(task).hop?.site).or(step.site)
    }

    /// A lane for each call that is async or awaits. Of too many, those that head a chain come first.
    pub fn call_lanes(&self) -> CallLanes {
        let mut is_async: Vec<bool> = self.calls.iter().map(|call| call.promise.is_some()).collect();
        for wait in &self.waits {
            if let Waiter::Await(call) = wait.waiter {
                is_async[call as usize] = true;
            }
        }
        let all = (0..self.calls.len() as CallId).filter(|&call| is_async[call as usize]);
        let (mut calls, inner): (Vec<_>, Vec<_>) = all.partition(|&call| self.heads_chain(call));
        let left_out = (calls.len() + inner.len()).saturating_sub(MOST_CALL_LANES);
        calls.extend(inner);
        calls.truncate(MOST_CALL_LANES);
        calls.sort_unstable();
        CallLanes { lanes: calls.into_iter().map(|call| self.call_lane(call)).collect(), left_out }
    }

    /// Whether a call is the outermost async call of its chain, or belongs to none.
    pub fn heads_chain(&self, call: CallId) -> bool {
        self.chain_of_call(call).is_none_or(|chain| Some(self.chains[chain as usize].head) == self.call(call).promise)
    }

    fn call_lane(&self, call: CallId) -> CallLane {
        let stretch = |waits_at, first_step, last_step: Option<StepId>| {
            let last_step = last_step.unwrap_or(self.last_step());
            Stretch { waits_at, from: self.step(first_step).at, to: self.step(last_step).at, first_step, last_step }
        };
        let mut stretches = Vec::new();
        let mut runs_from = Some(self.call(call).began);
        for wait in self.awaits_of(call) {
            stretches.extend(runs_from.map(|from| stretch(None, from, Some(wait.from))));
            stretches.push(stretch(wait.site, wait.from, wait.until));
            runs_from = wait.until;
        }
        stretches.extend(runs_from.map(|from| stretch(None, from, self.call(call).ended)));
        CallLane { call, chain: self.chain_of_call(call), stretches }
    }
}
