//! Which thread a step, a task or a write belongs to, and a run as one of its threads sees it.

use crate::{Event, MAIN_THREAD, Micros, Step, StepId, TaskId, ThreadId, ThreadName, Threads, Trace};

impl Trace {
    /// Whether the run started a worker or a child process.
    pub fn has_threads(&self) -> bool {
        !self.threads.all.is_empty()
    }

    pub fn thread_of_step(&self, step: StepId) -> ThreadId {
        self.threads.of_steps.get(step as usize).copied().unwrap_or(MAIN_THREAD)
    }

    pub fn thread_of_task(&self, task: TaskId) -> ThreadId {
        self.thread_of_step(self.task(task).queued)
    }

    /// The thread whose code printed a write.
    pub fn thread_of_write(&self, write: usize) -> ThreadId {
        self.threads.authors.get(write).map_or(MAIN_THREAD, |author| author.thread)
    }

    pub fn thread_name(&self, thread: ThreadId) -> ThreadName {
        self.threads.all.get(thread as usize).map_or(ThreadName::Main, |thread| thread.name)
    }

    /// The main thread of the process that a thread belongs to. The threads of one process share its pool.
    pub fn process_of(&self, mut thread: ThreadId) -> ThreadId {
        while let ThreadName::Worker(_) = self.thread_name(thread) {
            thread = self.threads.all[thread as usize].parent.unwrap_or(MAIN_THREAD);
        }
        thread
    }

    /// A thread's latest step up to `step`. None if it has not begun by then.
    pub fn latest_step_of(&self, thread: ThreadId, step: StepId) -> Option<StepId> {
        (0..=step.min(self.last_step())).rfind(|&step| self.thread_of_step(step) == thread)
    }

    /// A thread's first step from `step` on.
    pub fn next_step_of(&self, thread: ThreadId, step: StepId) -> Option<StepId> {
        (step..self.steps.len() as StepId).find(|&step| self.thread_of_step(step) == thread)
    }

    /// A thread's latest step before a time. None if it has none, or if its steps were no longer recorded by then.
    pub fn step_of_thread_before(&self, thread: ThreadId, time: Micros) -> Option<StepId> {
        let later = self.steps.partition_point(|step| step.at < time) as StepId;
        let step = self.latest_step_of(thread, later.checked_sub(1)?)?;
        let is_cut = self.threads.all.get(thread as usize).is_some_and(|thread| thread.truncated);
        let has_later =
            || self.next_step_of(thread, later).is_some_and(|next| self.step(next).event != Event::Finished);
        (!is_cut || has_later()).then_some(step)
    }

    /// Whether a step is the end of the whole run, and not only of a worker or a child process.
    pub fn is_end_of_run(&self, step: StepId) -> bool {
        self.step(step).event == Event::Finished && self.thread_of_step(step) == MAIN_THREAD
    }

    /// The run with the work of all other threads blanked out, for the analyses that know one loop. Every id keeps
    /// its meaning: another thread's step becomes one in which nothing happens, and its tasks never wait or run.
    pub fn seen_by(&self, thread: ThreadId) -> Self {
        let mut seen = Self { threads: Threads::default(), ..self.clone() };
        let is_own = |step| self.thread_of_step(step) == thread;
        let mut latest = Step { task: None, site: None, ..self.steps.first().cloned().unwrap_or_else(blank) };
        for (id, step) in (0..).zip(&mut seen.steps) {
            if is_own(id) {
                let task = step.task.filter(|&task| step.event != Event::Ended(task));
                latest = Step { task, event: Event::Statement, ..*step };
            } else {
                *step = Step { frame: None, event: Event::Statement, ..latest };
            }
        }
        for task in seen.tasks.iter_mut().filter(|task| !is_own(task.queued)) {
            (task.started, task.ended) = (None, Some(task.queued));
        }
        seen.holds.retain(|hold| is_own(hold.from));
        seen.idle_handles.retain(|hold| is_own(hold.from));
        for (write, author) in seen.output.iter_mut().zip(&self.threads.authors) {
            if author.thread == thread && write.step != author.step {
                write.step = author.step;
                write.task = author.step.and_then(|step| self.step(step).task);
            }
        }
        seen.truncated = self.threads.all[thread as usize].truncated;
        seen
    }
}

fn blank() -> Step {
    Step {
        at: 0,
        iteration: 0,
        stage: crate::Stage::Main,
        task: None,
        frame: None,
        site: None,
        event: Event::Statement,
    }
}
