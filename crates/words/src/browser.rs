//! The sentences about a browser's own queues. `browser.ftl` also rewords the shared ones that would name Node.

use hexloop_trace::{BrowserRule, Detail, LATE_MICROS, Priority, Queue, Role, Step, TaskId, Trace, TurnReason};

use crate::{Sentence, Words, catalogue::say};

/// The least delay of a deeply nested timer.
const CLAMP_MS: u32 = 4;

impl Words {
    /// None for a task of any other queue.
    pub(crate) fn queued_in_browser(&self, trace: &Trace, step: &Step, id: TaskId) -> Option<Sentence> {
        let task = trace.task(id);
        let message = match (task.queue, task.role, &task.detail) {
            (Queue::Frame, ..) => "queued-frame",
            (Queue::Render, ..) => "queued-render",
            (Queue::Idle, ..) => "queued-idle",
            (Queue::Task, Role::SameTask, _) => "queued-same-task",
            (Queue::Task, Role::Click, _) => "queued-click",
            (Queue::Task, Role::Loading, _) => "queued-loading",
            (Queue::Task, _, Detail::Response { request, .. }) => {
                return Some(say!(self, "queued-fetch", api = &task.api, request = request));
            }
            (Queue::Task, role, Detail::Timer { delay_ms, due }) => {
                let is_repeat = role == Role::Interval && step.frame.is_none();
                match due.saturating_sub(step.at) {
                    _ if is_repeat => "queued-next-beat",
                    0 => "queued-zero-timer",
                    wait if *delay_ms < CLAMP_MS && wait == u64::from(CLAMP_MS) * 1000 => "queued-clamped-timer",
                    _ => "queued-delayed-task",
                }
            }
            (Queue::Task, ..) => "queued-task",
            _ => return None,
        };
        Some(say!(self, message, api = &task.api, task = self.task_name(trace, id), ms = task.delay_ms().unwrap_or(0)))
    }

    /// None for a task of any other queue.
    pub(crate) fn started_in_browser(&self, trace: &Trace, id: TaskId) -> Option<Sentence> {
        let task = trace.task(id);
        let late = trace.lateness(id).unwrap_or(0);
        let message = match (task.queue, task.role, task.turn.map(|turn| turn.reason)) {
            (Queue::Frame, _, Some(TurnReason::FrameAfterInput)) => "started-frame-after-input",
            (Queue::Frame, _, Some(TurnReason::FrameOverdue)) => "started-frame-overdue",
            (Queue::Frame, ..) => "started-frame",
            (Queue::Render, ..) => "started-render",
            (Queue::Idle, ..) => "started-idle",
            (Queue::Task, Role::SameTask, _) => "started-same-task",
            (Queue::Task, Role::Click, _) => "started-click",
            (Queue::Task, Role::Loading, _) => "started-loading",
            (Queue::Task, _, Some(TurnReason::MostUrgent(priority))) if priority > Priority::Normal => "started-urgent",
            (Queue::Task, ..) if late >= LATE_MICROS => "started-late-task",
            (Queue::Task, ..) => "started-task",
            _ => return None,
        };
        Some(say!(self, message, task = self.task_name(trace, id), time = self.duration(late)))
    }
}

pub(crate) fn message_of(rule: BrowserRule) -> &'static str {
    match rule {
        BrowserRule::SameTask => "why-same-task",
        BrowserRule::HigherPriority => "why-higher-priority",
        BrowserRule::YieldResumesFirst => "why-yield-resumes-first",
        BrowserRule::TimerNotDue => "why-still-waiting",
        BrowserRule::TimerJoinedLater => "why-timer-joined-later",
        BrowserRule::TimerJoinedSooner => "why-timer-joined-sooner",
        BrowserRule::NotArrived => "why-not-arrived",
        BrowserRule::ArrivedSooner => "why-arrived-sooner",
        BrowserRule::ClickWhenQuiet => "why-click-when-quiet",
        BrowserRule::ClickFirst => "why-click-first",
        BrowserRule::FrameDue => "why-frame-due",
        BrowserRule::FrameAfterInput => "why-frame-after-input",
        BrowserRule::FrameOverdue => "why-frame-overdue",
        BrowserRule::FrameWaited => "why-frame-waited",
        BrowserRule::IdleWaited => "why-idle-waited",
        BrowserRule::IdleCame => "why-idle-came",
    }
}
