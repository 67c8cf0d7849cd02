//! Makes the microtask queue visible.
//!
//! QuickJS has no hook on queueing a job, but its queue is first in, first out. So each step queues a marker job, and
//! a real job that runs after the marker of step k, and before the next, was queued just after step k. A job is
//! named when it runs, and its `Queued` step is put in at the end.

use std::{collections::VecDeque, mem};

use hexloop_trace::{Detail, Event, MicrotaskKind, Output, Queue, SiteId, Step, StepId, TaskId};

use super::{Moment, NewTask, Recorder, Recording};
use crate::engine::Handle;

pub(super) struct Markers {
    engine: Handle,
    /// The step of each marker in the queue. None stands for the end of the recording.
    queued: VecDeque<Option<StepId>>,
    /// The step after which the jobs at the head of the queue were queued.
    head: Option<StepId>,
    /// Each job, in order, with the step after which it was queued.
    claimed: Vec<(StepId, TaskId)>,
}

impl Markers {
    pub fn new(engine: Handle) -> Self {
        Self { engine, queued: VecDeque::new(), head: None, claimed: Vec::new() }
    }

    pub fn mark(&mut self, step: Option<StepId>) {
        if self.engine.next_job().is_none() {
            self.head = step;
        } else if self.engine.enqueue_marker() {
            self.queued.push_back(step);
        }
    }
}

impl Recorder {
    pub fn pass_marker(&mut self) {
        self.microtasks.head = self.microtasks.queued.pop_front().flatten();
    }

    pub fn has_unclaimed_microtasks(&self) -> bool {
        !self.microtasks.queued.is_empty()
    }

    /// Makes a task of the job at the head of the queue, and gives its origin.
    pub fn claim_microtask(&mut self) -> Option<SiteId> {
        self.naming = None;
        let after = self.microtasks.head?;
        let Step { task: parent, site, ref event, .. } = self.recording.steps[after as usize];
        let inherited = || parent.map(|id| &self.recording.tasks[id as usize]).and_then(|t| t.callback.or(t.origin));
        let origin =
            site.or(if let Event::Returned(function) = *event { Some(function) } else { None }).or_else(inherited);
        let detail = Detail::Microtask(MicrotaskKind::Engine);
        let task = NewTask { queue: Queue::Microtask, api: "promise", origin, callback: None, detail };
        let id = self.add_task(task, parent, after);
        self.microtasks.claimed.push((after, id));
        self.naming = Some(id);
        origin
    }

    pub fn start_microtask(&mut self, moment: Moment) {
        self.start(moment, self.naming);
    }

    /// Names the running task after the first thing that it does. A job that does none stays the engine's own.
    pub fn name_running(&mut self, kind: MicrotaskKind, function: Option<SiteId>) {
        if self.active {
            self.realise_unqueued();
        }
        let Some(id) = self.naming else { return };
        let task = &mut self.recording.tasks[id as usize];
        task.callback = task.callback.or(function);
        if task.detail == Detail::Microtask(MicrotaskKind::Engine) {
            task.detail = Detail::Microtask(kind);
            task.api = api_of(kind).to_owned();
        }
        if function.is_some() {
            self.naming = None;
        }
    }

    pub fn stop_naming(&mut self) {
        self.naming = None;
    }

    /// Ends the recording: puts in the microtasks' `Queued` steps, and renumbers all that refers to a step.
    pub fn take(&mut self, output: &mut [Output]) -> Recording {
        let (mut recording, claimed) = (mem::take(&mut self.recording), mem::take(&mut self.microtasks.claimed));
        let renumber = |step: &mut StepId| *step += claimed.partition_point(|&(after, _)| after < *step) as StepId;
        for task in &mut recording.tasks {
            [Some(&mut task.queued), task.started.as_mut(), task.ended.as_mut()]
                .into_iter()
                .flatten()
                .for_each(renumber);
        }
        for hold in &mut recording.holds {
            [Some(&mut hold.from), hold.until.as_mut()].into_iter().flatten().for_each(renumber);
        }
        output.iter_mut().filter_map(|output| output.step.as_mut()).for_each(renumber);

        let mut steps = Vec::with_capacity(recording.steps.len() + claimed.len());
        let mut jobs = claimed.iter().peekable();
        for (index, step) in recording.steps.into_iter().enumerate() {
            let Step { at, iteration, stage, task, frame, site, .. } = step;
            steps.push(step);
            while let Some(&(_, job)) = jobs.next_if(|&&(after, _)| after as usize == index) {
                recording.tasks[job as usize].queued = steps.len() as StepId;
                steps.push(Step { at, iteration, stage, task, frame, site, event: Event::Queued(job) });
            }
        }
        Recording { steps, ..recording }
    }
}

fn api_of(kind: MicrotaskKind) -> &'static str {
    match kind {
        MicrotaskKind::Await => "await",
        MicrotaskKind::Explicit => "queueMicrotask",
        MicrotaskKind::Reaction | MicrotaskKind::Thenable | MicrotaskKind::Engine => "promise",
    }
}
