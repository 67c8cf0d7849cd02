//! Writes down the steps of a run, up to the trace limit.

mod calls;
mod chains;
mod holds;
mod ledger;
mod markers;
mod microtasks;
mod promise_tables;

use hexloop_trace::{
    CallId, Chain, Detail, Event, Frame, FrameId, Hold, Invocation, Layout, Micros, Promise, Queue, Role, SiteId,
    Stage, Step, StepId, Task, TaskId, Wait,
};

use crate::engine::Handle;
pub use ledger::Job;

/// When and where something happens.
#[derive(Clone, Copy)]
pub struct Moment {
    pub at: Micros,
    pub stage: Stage,
    pub frame: Option<FrameId>,
    pub site: Option<SiteId>,
}

impl Moment {
    pub fn at_site(self, site: SiteId) -> Self {
        Self { site: Some(site), ..self }
    }
}

pub struct NewTask<'a> {
    pub queue: Queue,
    pub role: Role,
    pub api: &'a str,
    pub origin: Option<SiteId>,
    pub callback: Option<SiteId>,
    pub detail: Detail,
}

#[derive(Default)]
pub struct Recording {
    pub steps: Vec<Step>,
    pub tasks: Vec<Task>,
    pub frames: Vec<Frame>,
    pub holds: Vec<Hold>,
    pub idle_handles: Vec<Hold>,
    pub calls: Vec<Invocation>,
    pub promises: Vec<Promise>,
    pub waits: Vec<Wait>,
    pub chains: Vec<Chain>,
    pub truncated: bool,
}

pub struct Recorder {
    pub layout: Layout,
    recording: Recording,
    step_limit: u64,
    active: bool,
    iteration: u32,
    running: Option<TaskId>,
    /// One of the process's own events. It becomes a task only if something happens in it.
    unqueued: Option<(Moment, NewTask<'static>)>,
    /// The task that the next function entered gives its name to.
    naming: Option<TaskId>,
    holds: holds::Holds,
    idle_handles: holds::Holds,
    ledger: ledger::Ledger,
    markers: markers::Markers,
    /// Each microtask, in order, with the step after which it was queued.
    microtasks: Vec<(StepId, TaskId)>,
}

impl Recorder {
    pub fn new(layout: Layout, record: bool, step_limit: u64, engine: Handle) -> Self {
        Self {
            layout,
            recording: Recording::default(),
            step_limit,
            active: record && step_limit > 0,
            iteration: 0,
            running: None,
            unqueued: None,
            naming: None,
            holds: holds::Holds::default(),
            idle_handles: holds::Holds::default(),
            ledger: ledger::Ledger::default(),
            markers: markers::Markers::new(engine, step_limit),
            microtasks: Vec::new(),
        }
    }

    pub fn is_recording(&self) -> bool {
        self.active
    }

    pub fn running_task(&self) -> Option<TaskId> {
        self.running
    }

    pub fn has_steps(&self) -> bool {
        !self.recording.steps.is_empty()
    }

    /// Those so far, without the ones that queue a microtask.
    pub fn steps(&self) -> &[Step] {
        &self.recording.steps
    }

    pub fn step(&mut self, moment: Moment, event: Event) {
        self.realise_unqueued();
        let Moment { at, stage, frame, site } = moment;
        let step = self.next_step();
        self.recording.steps.push(Step {
            at,
            iteration: self.iteration,
            stage,
            task: self.running,
            frame,
            site,
            event,
        });
        if self.active && u64::from(step) + 1 >= self.step_limit {
            self.active = false;
            self.recording.truncated = true;
        }
        self.markers.mark_step(self.active.then_some(step));
    }

    pub fn finish(&mut self, moment: Moment) {
        self.unqueued = None;
        self.active = false;
        self.step(moment, Event::Finished);
    }

    pub fn enter_stage(&mut self, moment: Moment) {
        if self.layout.opens_iteration(moment.stage) {
            self.iteration += 1;
        }
        self.step(moment, Event::StageEntered);
    }

    pub fn add_frame(&mut self, function: SiteId, call: Option<CallId>, caller: Moment) -> FrameId {
        self.recording.frames.push(Frame {
            function,
            caller: caller.frame,
            called_from: caller.site,
            threw: false,
            call,
        });
        self.recording.frames.len() as FrameId - 1
    }

    /// Frames that come with no step of their own must not outgrow the limit on steps.
    pub fn has_room_for_frames(&self, count: usize) -> bool {
        (self.recording.frames.len() + count) as u64 <= self.step_limit
    }

    pub fn mark_thrown(&mut self, frame: Option<FrameId>) {
        if let Some(frame) = frame {
            self.recording.frames[frame as usize].threw = true;
        }
    }

    pub fn print(&mut self, moment: Moment, output: u32) -> (StepId, Option<TaskId>) {
        self.step(moment, Event::Printed(output));
        (self.next_step() - 1, self.running)
    }

    pub fn queue(&mut self, moment: Moment, task: NewTask<'_>) -> TaskId {
        self.realise_unqueued();
        let id = self.add_task(task, self.running, self.next_step());
        self.step(moment, Event::Queued(id));
        id
    }

    pub fn cancel(&mut self, moment: Moment, task: Option<TaskId>) {
        if let Some(id) = task {
            self.step(moment, Event::Cancelled(id));
            self.recording.tasks[id as usize].ended = Some(self.next_step() - 1);
        }
    }

    pub fn start(&mut self, moment: Moment, task: Option<TaskId>) {
        let Some(id) = task else { return };
        self.recording.tasks[id as usize].started = Some(self.next_step());
        self.running = task;
        self.naming = task;
        self.step(moment, Event::Started(id));
    }

    pub fn start_unqueued(&mut self, moment: Moment, queue: Queue, role: Role, api: &'static str) {
        let task = NewTask { queue, role, api, origin: None, callback: None, detail: Detail::None };
        self.unqueued = Some((moment, task));
        if role == Role::Script {
            self.realise_unqueued();
        }
    }

    pub fn end(&mut self, moment: Moment) {
        self.unqueued = None;
        if let Some(id) = self.running {
            self.recording.tasks[id as usize].ended = Some(self.next_step());
            self.step(moment, Event::Ended(id));
            self.running = None;
        }
    }

    pub fn set_due(&mut self, task: Option<TaskId>, time: Micros) {
        if let Some(Detail::Timer { due, .. }) = self.detail(task) {
            *due = time;
        }
    }

    pub fn set_turn(&mut self, task: Option<TaskId>, turn: hexloop_trace::Turn) {
        if let Some(id) = task {
            self.recording.tasks[id as usize].turn = Some(turn);
        }
    }

    pub fn take_job(&mut self, task: Option<TaskId>, thread: u32, since: Micros) {
        if let Some(Detail::Job(job)) = self.detail(task) {
            job.taken = Some((thread, since));
        }
    }

    pub fn set_finished(&mut self, task: Option<TaskId>, since: Micros) {
        if let Some(Detail::Job(job)) = self.detail(task) {
            job.finished = Some(since);
        }
    }

    pub fn finish_job(&mut self, moment: Moment, task: Option<TaskId>, since: Micros) {
        self.set_finished(task, since);
        if let Some(id) = task {
            self.step(moment, Event::JobFinished(id));
        }
    }

    fn next_step(&self) -> StepId {
        self.recording.steps.len() as StepId
    }

    fn detail(&mut self, task: Option<TaskId>) -> Option<&mut Detail> {
        Some(&mut self.recording.tasks[task? as usize].detail)
    }

    fn add_task(&mut self, task: NewTask<'_>, parent: Option<TaskId>, queued: StepId) -> TaskId {
        self.recording.tasks.push(Task {
            queue: task.queue,
            role: task.role,
            api: task.api.to_owned(),
            origin: task.origin,
            callback: task.callback,
            parent,
            detail: task.detail,
            queued,
            started: None,
            ended: None,
            turn: None,
            chain: None,
            hop: None,
        });
        self.recording.tasks.len() as TaskId - 1
    }

    fn realise_unqueued(&mut self) {
        if let Some((moment, task)) = self.unqueued.take() {
            let id = self.add_task(task, None, self.next_step());
            self.start(moment, Some(id));
        }
    }
}
