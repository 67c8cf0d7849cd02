//! What the process looks like just after one step. It is derived afresh each time, so stepping back is exact.

use std::collections::HashSet;

use crate::{Detail, Event, Hold, Micros, Queue, SiteId, Stage, StepId, Task, TaskId, Trace};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub step: StepId,
    pub at: Micros,
    pub iteration: u32,
    pub stage: Stage,
    /// The place in the source to highlight.
    pub site: Option<SiteId>,
    pub running: Option<TaskId>,
    /// The innermost call first.
    pub stack: Vec<Call>,
    /// One entry for each pool thread: the job that it is doing.
    pub threads: Vec<Option<TaskId>>,
    /// Jobs that wait for a thread, the next to get one first.
    pub pool_queue: Vec<TaskId>,
    /// Real requests that have no answer yet.
    pub in_flight: Vec<TaskId>,
    /// What keeps the process alive.
    pub holds: Vec<Hold>,
    /// How many writes of [`Trace::output`] have happened.
    pub printed: usize,
    queues: [Vec<TaskId>; WAITING_QUEUES.len()],
}

/// One entry of the call stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub function: SiteId,
    /// The statement that it has reached.
    pub at: Option<SiteId>,
}

const WAITING_QUEUES: [Queue; 7] =
    [Queue::Tick, Queue::Microtask, Queue::Timers, Queue::Pending, Queue::Poll, Queue::Check, Queue::Close];

fn slot(queue: Queue) -> Option<usize> {
    WAITING_QUEUES.iter().position(|&waiting| waiting == queue)
}

impl State {
    /// The tasks that wait in a queue, in the order in which they will run. A pool job or a real request joins
    /// [`Queue::Poll`] only once it has finished.
    pub fn queue(&self, queue: Queue) -> &[TaskId] {
        slot(queue).map_or(&[], |slot| &self.queues[slot])
    }
}

impl Trace {
    /// A step past the end gives the last state, and a trace with no steps gives an idle one.
    pub fn state_at(&self, step: StepId) -> State {
        let step = step.min(self.last_step());
        let mut state = State {
            step,
            at: 0,
            iteration: 0,
            stage: Stage::Main,
            site: None,
            running: None,
            stack: Vec::new(),
            threads: vec![None; self.pool_size as usize],
            pool_queue: Vec::new(),
            in_flight: Vec::new(),
            holds: self.holds_at(step).cloned().collect(),
            printed: self.output.len(),
            queues: Default::default(),
        };
        let Some(now) = self.steps.get(step as usize) else { return state };
        (state.at, state.iteration, state.stage, state.site) = (now.at, now.iteration, now.stage, now.site);
        state.running = now.task.filter(|&task| now.event != Event::Ended(task) && now.event != Event::Finished);
        state.stack = self.stack_at(step);
        if now.event != Event::Finished {
            state.printed = self.output.partition_point(|output| output.step.is_some_and(|printed| printed <= step));
        }
        self.place_waiting_tasks(&mut state);
        state
    }

    /// What keeps the process alive just after a step.
    pub fn holds_at(&self, step: StepId) -> impl Iterator<Item = &Hold> {
        self.holds.iter().filter(move |hold| hold.from <= step && hold.until.is_none_or(|until| until > step))
    }

    fn stack_at(&self, step: StepId) -> Vec<Call> {
        // Each caller last ran before its callee did, so one backward pass finds where they all stand.
        let mut earlier = self.steps[..=step as usize].iter().rev().take_while(|it| it.task == self.step(step).task);
        std::iter::successors(self.step(step).frame, |&frame| self.frames[frame as usize].caller)
            .map(|frame| Call {
                function: self.frames[frame as usize].function,
                at: earlier.find(|earlier| earlier.frame == Some(frame)).and_then(|earlier| earlier.site),
            })
            .collect()
    }

    fn place_waiting_tasks(&self, state: &mut State) {
        let step = state.step;
        let finished = self.jobs_awaiting_poll(step);
        let mut in_pool = Vec::new();
        for (id, task) in self.tasks_with_ids().filter(|(_, task)| task.waits_at(step)) {
            match (&task.detail, slot(task.queue)) {
                (Detail::Job(job), _) if !finished.contains(&id) => in_pool.push((job.taken, task.queued, id)),
                (Detail::Response { arrives, .. }, _) if arrives.is_none_or(|time| time > state.at) => {
                    state.in_flight.push(id);
                }
                (_, Some(slot)) => state.queues[slot].push(id),
                (_, None) => {}
            }
        }
        in_pool.sort_by_key(|&(taken, queued, _)| (taken.map_or(Micros::MAX, |(_, time)| time), queued));
        for (taken, _, id) in in_pool {
            let thread = taken.filter(|&(_, time)| time <= state.at).map(|(thread, _)| thread as usize);
            match thread.and_then(|thread| state.threads.get_mut(thread)) {
                Some(thread @ None) => *thread = Some(id),
                _ => state.pool_queue.push(id),
            }
        }
        for queue in &mut state.queues {
            self.sort_by_turn(queue);
        }
    }

    fn jobs_awaiting_poll(&self, step: StepId) -> HashSet<TaskId> {
        let finished = self.steps[..=step as usize].iter().filter_map(|earlier| match earlier.event {
            Event::JobFinished(task) => Some(task),
            _ => None,
        });
        finished.filter(|&task| self.task(task).waits_at(step)).collect()
    }

    /// Tasks that run take the order in which they really do. One that never runs keeps the place it would have had.
    fn sort_by_turn(&self, queue: &mut [TaskId]) {
        let ready = |task: &Task| task.due().or_else(|| task.job()?.finished).unwrap_or(self.step(task.queued).at);
        queue.sort_by_cached_key(|&id| (ready(self.task(id)), self.task(id).queued));
        let mut runners: Vec<_> = queue.iter().filter_map(|&id| Some((self.task(id).started?, id))).collect();
        runners.sort_unstable();
        let places = queue.iter_mut().filter(|id| self.task(**id).started.is_some());
        for (place, (_, id)) in places.zip(runners) {
            *place = id;
        }
    }
}
