//! Short ways to follow the ids of a trace. Each panics on an id from another trace.

use crate::{
    Detail, Frame, FrameId, Job, Micros, MicrotaskKind, Queue, Role, Site, SiteId, SiteKind, Step, StepId, Task,
    TaskId, Trace,
};

/// A timer that starts sooner than this after its due time is on time.
pub const LATE_MICROS: Micros = 2000;

impl Trace {
    pub fn step(&self, id: StepId) -> &Step {
        &self.steps[id as usize]
    }

    pub fn task(&self, id: TaskId) -> &Task {
        &self.tasks[id as usize]
    }

    pub fn site(&self, id: SiteId) -> &Site {
        &self.sites[id as usize]
    }

    pub fn frame(&self, id: FrameId) -> &Frame {
        &self.frames[id as usize]
    }

    /// 0 for a trace with no steps.
    pub fn last_step(&self) -> StepId {
        self.steps.len().saturating_sub(1) as StepId
    }

    /// Each script of a page has a number of its own among [`Trace::files`], under the page's name.
    pub fn is_entry_file(&self, file: u32) -> bool {
        file == 0 || self.files.get(file as usize) == self.files.first()
    }

    /// The line of a site, from 1.
    pub fn line(&self, site: Option<SiteId>) -> Option<u32> {
        site.map(|site| self.site(site).span.line)
    }

    pub fn tasks_with_ids(&self) -> impl DoubleEndedIterator<Item = (TaskId, &Task)> {
        self.tasks.iter().enumerate().map(|(id, task)| (id as TaskId, task))
    }

    pub fn steps_with_ids(&self) -> impl DoubleEndedIterator<Item = (StepId, &Step)> {
        self.steps.iter().enumerate().map(|(id, step)| (id as StepId, step))
    }

    /// A task, the task that queued it, and so on back to the entry file.
    pub fn lineage(&self, task: TaskId) -> impl Iterator<Item = TaskId> {
        std::iter::successors(Some(task), |&task| self.task(task).parent)
    }

    /// The user's code that a task itself enters. A pool trip that only leads on to the next has none.
    pub fn user_code(&self, task: TaskId) -> Option<SiteId> {
        let task = self.task(task);
        let is_last_trip = task.job().and_then(|job| job.trip).is_none_or(|(trip, trips)| trip >= trips);
        let enters = task.started.map_or(is_last_trip, |started| {
            let ended = task.ended.map_or(self.steps.len(), |ended| ended as usize);
            let is_own = |step| self.thread_of_step(step) == self.thread_of_step(started);
            (started..ended as StepId).any(|step| self.step(step).frame.is_some() && is_own(step))
        });
        task.callback.filter(|_| enters)
    }

    /// Whether a task is the top level of a file: the main script, or the body of an ES module.
    pub fn is_top_level(&self, task: TaskId) -> bool {
        let task = self.task(task);
        task.role == Role::Script || task.callback.is_some_and(|site| self.site(site).kind == SiteKind::File)
    }

    /// How long after its due time a timer started.
    pub fn lateness(&self, task: TaskId) -> Option<Micros> {
        let task = self.task(task);
        Some(self.step(task.started?).at.saturating_sub(task.due()?))
    }

    /// How long a pool job waited for a thread. 0 for any other task, and for a job that never got one.
    pub fn wait_for_thread(&self, task: TaskId) -> Micros {
        let task = self.task(task);
        task.job().and_then(|job| job.taken).map_or(0, |(_, time)| time.saturating_sub(self.step(task.queued).at))
    }
}

impl Task {
    /// The place that best stands for it: where it was queued, or else its function. A promise's callback is queued
    /// by whatever settles the promise, and a socket's event by its peer, so there the function comes first.
    pub fn site(&self) -> Option<SiteId> {
        if let Some(site) = self.hop.and_then(|hop| hop.site) {
            return Some(site);
        }
        match self.detail {
            Detail::Microtask(MicrotaskKind::Reaction | MicrotaskKind::Await) | Detail::Event { .. } => {
                self.callback.or(self.origin)
            }
            _ => self.origin.or(self.callback),
        }
    }

    /// A tick that Node's own code queued, whoever's code it goes on to call.
    pub fn is_nodes_own_tick(&self) -> bool {
        self.queue == Queue::Tick && self.role == Role::Internal
    }

    pub fn job(&self) -> Option<&Job> {
        match &self.detail {
            Detail::Job(job) => Some(job),
            _ => None,
        }
    }

    /// A timer's due time.
    pub fn due(&self) -> Option<Micros> {
        match self.detail {
            Detail::Timer { due, .. } => Some(due),
            _ => None,
        }
    }

    /// A timer's delay.
    pub fn delay_ms(&self) -> Option<u32> {
        match self.detail {
            Detail::Timer { delay_ms, .. } => Some(delay_ms),
            _ => None,
        }
    }

    /// Whether it has been queued, and neither started nor cancelled, just after a step.
    pub fn waits_at(&self, step: StepId) -> bool {
        self.queued <= step && self.started.or(self.ended).is_none_or(|left| left > step)
    }
}
