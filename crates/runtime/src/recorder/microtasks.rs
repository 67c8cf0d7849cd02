//! Makes the microtask queue visible. A job is named when it runs, and its `Queued` step is put in at the end.

use std::mem;

use hexloop_trace::{Detail, Event, MicrotaskKind, Output, Queue, Role, Site, SiteId, Step, StepId};

use super::{Moment, NewTask, Recorder, Recording, promise_tables};

impl Recorder {
    /// Makes `site` the origin of the microtasks that are queued from here on, whether steps are recorded or not.
    pub fn follow(&mut self, site: Option<SiteId>) {
        self.markers.mark_site(site);
    }

    /// Says that the async context has changed, for the microtasks that are queued from here on.
    pub fn begin_epoch(&mut self, epoch: u32) {
        self.markers.mark_epoch(epoch);
    }

    pub fn epoch_of_next_job(&self) -> u32 {
        self.markers.head().epoch
    }

    pub fn pass_marker(&mut self) {
        self.markers.pass();
    }

    /// Whether the engine may still hold a job that was queued while steps were recorded.
    pub fn has_unclaimed_microtasks(&self) -> bool {
        self.markers.head().step.is_some() && self.markers.any_queued()
    }

    /// Gives the origin of the job at the head of the queue, and makes a task of it if its queueing was recorded.
    pub fn claim_microtask(&mut self) -> Option<SiteId> {
        self.naming = None;
        let queued = self.markers.head();
        if let Some(after) = queued.step {
            let task = NewTask {
                queue: Queue::Microtask,
                role: Role::Callback,
                api: api_of(MicrotaskKind::Engine),
                origin: queued.site,
                callback: None,
                detail: Detail::Microtask(MicrotaskKind::Engine),
            };
            let id = self.add_task(task, self.recording.steps[after as usize].task, after);
            self.microtasks.push((after, id));
            self.naming = Some(id);
        }
        queued.site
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

    pub fn caption_running(&mut self, api: &str) {
        if let Some(id) = self.naming {
            api.clone_into(&mut self.recording.tasks[id as usize].api);
        }
    }

    pub fn stop_naming(&mut self) {
        self.naming = None;
    }

    /// Ends the recording: puts in the microtasks' `Queued` steps, and renumbers all that refers to a step.
    pub fn take(&mut self, output: &mut [Output], sites: &[Site]) -> Recording {
        let mut recording = mem::take(&mut self.recording);
        recording.holds = mem::take(&mut self.holds).into_vec();
        recording.idle_handles = mem::take(&mut self.idle_handles).into_vec();
        let claimed = mem::take(&mut self.microtasks);
        let renumber = |step: StepId| step + claimed.partition_point(|&(after, _)| after < step) as StepId;
        for task in &mut recording.tasks {
            task.queued = renumber(task.queued);
            task.started = task.started.map(renumber);
            task.ended = task.ended.map(renumber);
        }
        for hold in recording.holds.iter_mut().chain(&mut recording.idle_handles) {
            hold.from = renumber(hold.from);
            hold.until = hold.until.map(renumber);
        }
        for write in output {
            write.step = write.step.map(renumber);
        }

        let mut steps = Vec::with_capacity(recording.steps.len() + claimed.len());
        let mut jobs = claimed.iter().peekable();
        for (index, step) in mem::take(&mut recording.steps).into_iter().enumerate() {
            let Step { at, iteration, stage, task, frame, site, .. } = step;
            steps.push(step);
            while let Some(&(_, job)) = jobs.next_if(|&&(after, _)| after as usize == index) {
                recording.tasks[job as usize].queued = steps.len() as StepId;
                steps.push(Step { at, iteration, stage, task, frame, site, event: Event::Queued(job) });
            }
        }
        recording.steps = steps;
        promise_tables::fill(&mut recording, &mem::take(&mut self.ledger), sites, &renumber);
        recording
    }
}

fn api_of(kind: MicrotaskKind) -> &'static str {
    match kind {
        MicrotaskKind::Await => "await",
        MicrotaskKind::Explicit => "queueMicrotask",
        MicrotaskKind::Reaction | MicrotaskKind::Thenable | MicrotaskKind::Engine => "promise",
    }
}
