//! The sentences that name Node's own phases and queues. Another loop's get plain ones, from its layout.

use hexloop_trace::{
    Detail, Job, JobStatus, LATE_MICROS, MicrotaskKind, ModuleKind, Phase, PhaseLayout, Queue, Role, Stage, Step, Task,
    TaskId, Trace,
};

use crate::{Sentence, Words, catalogue::say};

impl Words {
    pub(crate) fn queued(&self, trace: &Trace, step: &Step, id: TaskId) -> Sentence {
        let task = trace.task(id);
        let api = &task.api;
        let name = self.task_name(trace, id);
        if let Some(sentence) = self.queued_in_browser(trace, step, id) {
            return sentence;
        }
        if let Some(phase) = foreign_phase(trace, task) {
            return say!(self, "queued-plain", task = name, name = &phase.name);
        }
        if let Some(hop) = task.hop {
            return self.hop_queued(trace, hop);
        }
        let parent = task.parent.map(|parent| trace.task(parent));
        match (&task.detail, task.queue) {
            (Detail::Timer { delay_ms, .. }, _) if task.role == Role::Internal => {
                say!(self, "queued-own-timer", api = api, ms = *delay_ms)
            }
            (Detail::Timer { delay_ms, .. }, _) => {
                let again = task.role == Role::Interval
                    && step.frame.is_none()
                    && parent.is_some_and(|parent| parent.due().is_some() && parent.origin == task.origin);
                let id = if again { "queued-interval-again" } else { "queued-timer" };
                say!(self, id, api = api, ms = *delay_ms)
            }
            (Detail::Job(job), _) => self.queued_job(step, task, job),
            (Detail::Response { request, .. }, _) => say!(self, "queued-request", api = api, request = request),
            (_, Queue::Microtask) if trace.is_top_level(id) => say!(self, "queued-module", task = name),
            (Detail::Microtask(kind @ (MicrotaskKind::Reaction | MicrotaskKind::Await)), _) => {
                let plain = if *kind == MicrotaskKind::Await { "queued-await" } else { "queued-reaction" };
                self.queued_by_promise(trace, id).unwrap_or_else(|| say!(self, plain, task = name))
            }
            (Detail::Microtask(MicrotaskKind::Thenable), _) => say!(self, "queued-thenable"),
            (Detail::Microtask(MicrotaskKind::Engine), _) => say!(self, "queued-hop"),
            (_, Queue::Microtask) => say!(self, "queued-microtask", api = api),
            (_, Queue::Tick) if trace.is_housekeeping(id) => say!(self, "queued-own-tick", api = api),
            (_, Queue::Tick) if task.is_nodes_own_tick() => say!(self, "queued-tick-for-callback", task = name),
            (_, Queue::Tick) => match (task.parent, parent.map(|parent| parent.queue)) {
                (_, Some(Queue::Microtask)) => say!(self, "queued-tick-in-microtask", api = api),
                (_, Some(Queue::Tick)) => say!(self, "queued-tick-in-tick", api = api),
                _ if step.stage == Stage::Exit => say!(self, "queued-tick-too-late", api = api),
                (_, Some(Queue::Timers | Queue::Check)) if !trace.node.rules().drains_after_each_callback => {
                    say!(self, "queued-tick-in-batch", api = api)
                }
                (Some(parent), Some(queue)) if queue != Queue::Script => {
                    say!(self, "queued-tick", api = api, parent = self.task_name(trace, parent))
                }
                _ => say!(self, "queued-tick-in-script", api = api),
            },
            (_, Queue::Check) if task.role == Role::Recovery => say!(self, "queued-own-immediate"),
            (_, Queue::Check) if task.role == Role::Internal => say!(self, "queued-internal-immediate", api = api),
            (_, Queue::Check) => {
                let in_own_phase = trace.layout.phase_of(step.stage).is_some_and(|now| now.queue == Some(task.queue));
                say!(self, "queued-immediate", api = api, inCheck = in_own_phase)
            }
            (_, Queue::Pending) => say!(self, "queued-pending", api = api),
            (_, Queue::Close) => say!(self, "queued-close", api = api),
            (Detail::Event { name }, Queue::Poll) => say!(self, "queued-event", api = api, name = name),
            (_, Queue::Poll) => say!(self, "queued-io", api = api),
            (_, Queue::Process) => say!(self, "queued-process", api = api),
            _ => say!(self, "stage-main"),
        }
    }

    fn queued_job(&self, step: &Step, task: &Task, job: &Job) -> Sentence {
        let (api, operation) = (&task.api, &job.operation);
        match job.trip {
            _ if job.status_at(step.at) == JobStatus::WaitsForThread => {
                say!(self, "queued-job-waits", api = api, operation = operation)
            }
            Some((trip, trips)) if trips > 1 => {
                say!(self, "queued-trip", api = api, operation = operation, trip = trip, trips = trips)
            }
            _ => say!(self, "queued-job", api = api),
        }
    }

    pub(crate) fn started(&self, trace: &Trace, id: TaskId) -> Sentence {
        let task = trace.task(id);
        let api = &task.api;
        let name = self.task_name(trace, id);
        if let Some(sentence) = self.started_in_browser(trace, id) {
            return sentence;
        }
        if let Some(phase) = foreign_phase(trace, task) {
            return say!(self, "started-plain", task = name, name = &phase.name);
        }
        if let Some(hop) = task.hop {
            return self.hop_started(trace, hop);
        }
        match (&task.detail, task.queue) {
            (Detail::Timer { delay_ms, .. }, _) => match trace.lateness(id).filter(|&late| late >= LATE_MICROS) {
                Some(late) => say!(self, "started-late-timer", task = name, ms = *delay_ms, time = self.duration(late)),
                None => say!(self, "started-timer", task = name, ms = *delay_ms),
            },
            (Detail::Job(job), _) if trace.user_code(id).is_none() => {
                say!(self, "started-trip", api = api, operation = &job.operation)
            }
            (Detail::Job(_), _) => say!(self, "started-job", api = api, task = name),
            (Detail::Response { request, .. }, _) => say!(self, "started-response", request = request),
            (Detail::Microtask(MicrotaskKind::Thenable), _) => say!(self, "started-thenable"),
            (Detail::Microtask(MicrotaskKind::Engine), _) => say!(self, "started-hop"),
            (_, Queue::Microtask) => say!(self, "started-microtask", task = name),
            (_, Queue::Tick) if trace.is_housekeeping(id) => say!(self, "started-own-tick", api = api),
            (_, Queue::Tick) => say!(self, "started-tick", task = name),
            (_, Queue::Check) => say!(self, "started-immediate", task = name),
            (_, Queue::Pending) => say!(self, "started-pending", task = name),
            (_, Queue::Close) => say!(self, "started-close", task = name),
            (Detail::Event { name: event }, Queue::Poll) => match trace.user_code(id) {
                Some(_) => say!(self, "started-event", task = name, api = api),
                None => say!(self, "started-own-event", name = event, api = api),
            },
            (_, Queue::Poll | Queue::Timers) => say!(self, "started-io", task = name),
            (_, Queue::Process) if task.role == Role::RejectionReport => say!(self, "started-rejections"),
            (_, Queue::Process) => say!(self, "started-process", api = api),
            (_, Queue::Script) if trace.module == ModuleKind::Module => say!(self, "started-loader"),
            _ => say!(self, "started-script"),
        }
    }

    pub(crate) fn phase_order(&self, from: Stage, first: Phase, second: Phase) -> Sentence {
        let (a, b) = (self.phase(first), self.phase(second));
        match from {
            Stage::Loop(from) if from == first => say!(self, "why-phase-under-way", first = a, second = b),
            Stage::Loop(from) if from == second => say!(self, "why-phase-comes-round", first = a, second = b),
            Stage::Loop(Phase::Poll) if first == Phase::Pending => say!(self, "why-pending-after-poll", second = b),
            Stage::Loop(from) => say!(self, "why-phase-order", from = self.phase(from), first = a, second = b),
            _ => say!(self, "why-phase-order-at-start", first = a, second = b),
        }
    }
}

/// The phase that serves a task, unless it is Node's own phase for that queue, which the usual sentences name.
fn foreign_phase<'a>(trace: &'a Trace, task: &Task) -> Option<&'a PhaseLayout> {
    trace.layout.phase_serving(task.queue).filter(|phase| phase.key != queue_key(task.queue))
}

pub(crate) fn queue_key(queue: Queue) -> &'static str {
    match queue {
        Queue::Script => "script",
        Queue::Tick => "tick",
        Queue::Microtask => "microtask",
        Queue::Timers => "timers",
        Queue::Pending => "pending",
        Queue::Poll => "poll",
        Queue::Check => "check",
        Queue::Close => "close",
        Queue::Process => "process",
        Queue::Task => "task",
        Queue::Frame => "frame",
        Queue::Render => "render",
        Queue::Idle => "idle",
    }
}
