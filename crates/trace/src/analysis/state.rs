//! What the process looks like just after one step. It is derived afresh each time, so stepping back is exact.

use crate::{Detail, Event, FrameId, Hold, JobStatus, Micros, Queue, SiteId, Stage, Step, StepId, Task, TaskId, Trace};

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
    /// Sockets that are open and ref'd, but keep nothing alive because they wait for nothing.
    pub idle_handles: Vec<Hold>,
    /// How many writes of [`Trace::output`] have happened.
    pub printed: usize,
    /// One for each queue of the layout.
    queues: Vec<(Queue, Vec<TaskId>)>,
}

/// One entry of the call stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub function: SiteId,
    /// The statement that it has reached.
    pub at: Option<SiteId>,
}

impl State {
    /// The tasks that wait in a queue, in the order in which they will run. A pool job or a real request joins its
    /// queue only once it has finished.
    pub fn queue(&self, queue: Queue) -> &[TaskId] {
        self.queues.iter().find(|(own, _)| *own == queue).map_or(&[], |(_, tasks)| tasks)
    }

    fn place(&mut self, id: TaskId, task: &Task, waiting_room: Option<Queue>) {
        match &task.detail {
            Detail::Job(job) => match job.status_at(self.at) {
                JobStatus::WaitsForThread => self.pool_queue.push(id),
                JobStatus::OnThread(thread) => {
                    // A program can shrink the pool between jobs, and the trace has only the last size.
                    self.threads.resize(self.threads.len().max(thread as usize + 1), None);
                    self.threads[thread as usize] = Some(id);
                }
                JobStatus::Finished => self.join_queue(id, task.queue),
            },
            Detail::Response { arrives, .. } if arrives.is_none_or(|time| time > self.at) => self.in_flight.push(id),
            Detail::Timer { due, .. } if *due > self.at => self.join_queue(id, waiting_room.unwrap_or(task.queue)),
            _ => self.join_queue(id, task.queue),
        }
    }

    fn join_queue(&mut self, id: TaskId, queue: Queue) {
        if let Some((_, tasks)) = self.queues.iter_mut().find(|(own, _)| *own == queue) {
            tasks.push(id);
        }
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
            idle_handles: self.idle_handles.iter().filter(|handle| self.is_held_at(handle, step)).cloned().collect(),
            printed: self.output.len(),
            queues: self.layout.queues().map(|queue| (queue, Vec::new())).collect(),
        };
        let Some(now) = self.steps.get(step as usize) else { return state };
        state.at = now.at;
        state.iteration = now.iteration;
        state.stage = now.stage;
        state.site = now.site;
        state.running = now.task.filter(|&task| now.event != Event::Ended(task) && now.event != Event::Finished);
        state.stack = self.stack_at(step);
        if !self.is_end_of_run(step) {
            state.printed = self.output.partition_point(|output| output.step.is_some_and(|printed| printed <= step));
        }
        self.place_waiting_tasks(&mut state);
        state
    }

    /// What keeps the process alive just after a step.
    pub fn holds_at(&self, step: StepId) -> impl Iterator<Item = &Hold> {
        self.holds.iter().filter(move |hold| self.is_held_at(hold, step))
    }

    /// Each thread has holds of its own.
    fn is_held_at(&self, hold: &Hold, step: StepId) -> bool {
        hold.covers(step) && self.thread_of_step(hold.from) == self.thread_of_step(step)
    }

    /// Whether a task waits in the loop of a step's thread, or is at work in the pool that this thread shares.
    fn is_in_sight(&self, id: TaskId, state: &State) -> bool {
        let (owner, thread) = (self.thread_of_task(id), self.thread_of_step(state.step));
        let is_in_pool = || self.task(id).job().is_some_and(|job| job.status_at(state.at) != JobStatus::Finished);
        let is_alive = || self.threads.all[owner as usize].ended.is_none_or(|ended| ended > state.at);
        owner == thread || (self.process_of(owner) == self.process_of(thread) && is_in_pool() && is_alive())
    }

    fn stack_at(&self, step: StepId) -> Vec<Call> {
        let mut stack = Vec::new();
        let mut next = self.step(step).frame;
        let mut called_from = None;
        while let Some(id) = next {
            let frame = self.frame(id);
            stack.push(Call { function: frame.function, at: called_from.or_else(|| self.last_site_in(id, step)) });
            called_from = frame.called_from;
            next = frame.caller;
        }
        stack
    }

    /// Where a frame last stood, by the steps up to `step`.
    fn last_site_in(&self, frame: FrameId, step: StepId) -> Option<SiteId> {
        let site_of_frame = |earlier: &Step| {
            let top = earlier.frame?;
            if top == frame {
                earlier.site.filter(|_| !self.may_have_callees_site(earlier))
            } else {
                self.site_of_caller(frame, top)
            }
        };
        self.steps[..=step as usize].iter().rev().find_map(site_of_frame)
    }

    /// Where `caller` stands, if it is on the stack beneath `top`.
    fn site_of_caller(&self, caller: FrameId, top: FrameId) -> Option<SiteId> {
        let mut callee = self.frame(top);
        while callee.called_from.is_some() && callee.caller != Some(caller) {
            callee = self.frame(callee.caller?);
        }
        callee.called_from
    }

    /// A suspension has the caller's frame, but the site of the callee's `await` or `yield`. The queueing of a
    /// microtask has the frame and the site of the step before it, which may be a suspension.
    fn may_have_callees_site(&self, step: &Step) -> bool {
        match step.event {
            Event::Suspended => true,
            Event::Queued(task) => matches!(self.task(task).detail, Detail::Microtask(_)),
            _ => false,
        }
    }

    fn place_waiting_tasks(&self, state: &mut State) {
        for (id, task) in self.tasks_with_ids() {
            if task.waits_at(state.step) && self.is_in_sight(id, state) {
                state.place(id, task, self.layout.waiting_room);
            }
        }
        let taken = |task: &Task| task.job().and_then(|job| job.taken).map_or(Micros::MAX, |(_, time)| time);
        state.pool_queue.sort_by_key(|&id| (taken(self.task(id)), self.task(id).queued));
        for (_, tasks) in &mut state.queues {
            self.sort_by_turn(tasks);
        }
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
