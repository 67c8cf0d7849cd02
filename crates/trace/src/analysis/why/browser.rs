//! Why a browser ran one callback before another, by the [`Turn`](crate::Turn) that its loop gave each.

use super::{
    ReasonKind,
    chain::{Chain, Pair},
};
use crate::{Detail, Priority, Queue, Role, TaskId, TurnReason};

/// The rule by which a browser ran `first` while `second` waited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrowserRule {
    /// `first` was part of the task that was already running.
    SameTask,
    HigherPriority,
    /// `first` resumed from `scheduler.yield`, ahead of the tasks of its priority.
    YieldResumesFirst,
    /// `second` is a timer that was not due yet.
    TimerNotDue,
    /// `second` is a timer with a delay, which joins the queue only between tasks.
    TimerJoinedLater,
    /// `first` is a timer with a delay, and had joined the queue before `second` did.
    TimerJoinedSooner,
    /// `second` waited for the network, or for the page to load.
    NotArrived,
    /// `first` waited for that, and it came before `second` was ready.
    ArrivedSooner,
    /// `second` is a click, which comes once the page is quiet.
    ClickWhenQuiet,
    /// `first` is a click, which goes ahead of every task.
    ClickFirst,
    FrameDue,
    FrameAfterInput,
    FrameOverdue,
    /// `second` waited for a frame, whose turn had not come.
    FrameWaited,
    /// `second` waited for an idle period.
    IdleWaited,
    /// `first` had an idle period, since `second` was not ready.
    IdleCame,
}

impl Chain<'_> {
    /// Neither of the two is a microtask.
    pub fn order_in_browser(&mut self, pair @ (first, second): Pair) -> Option<Pair> {
        let (early, late) = (self.task(first), self.task(second));
        if early.queue == Queue::Script {
            self.at_start(first, ReasonKind::RunsToCompletion { first, second });
            return None;
        }
        if late.queued > self.start(first) {
            self.depends_on_timing();
            self.at_start(first, ReasonKind::NotQueuedYet { first, second });
            return None;
        }
        let Some(rule) = self.browser_rule(pair) else { return self.order_of_equals(pair) };
        let is_certain = match rule {
            BrowserRule::SameTask => early.parent == late.parent,
            BrowserRule::HigherPriority | BrowserRule::YieldResumesFirst => {
                early.parent == late.parent && !self.had_to_wait(first)
            }
            _ => false,
        };
        if !is_certain {
            self.depends_on_timing();
        }
        self.at_start(first, ReasonKind::Browser { rule, first, second });
        None
    }

    /// None where the two took their turns in one queue.
    fn browser_rule(&self, (first, second): Pair) -> Option<BrowserRule> {
        let (early, late) = (self.task(first), self.task(second));
        let began = self.trace.step(self.start(first)).at;
        let is_on_its_way = |task: TaskId| {
            self.task(task).role == Role::Loading || matches!(self.task(task).detail, Detail::Response { .. })
        };
        Some(match (early.queue, late.queue) {
            _ if early.role == Role::SameTask => BrowserRule::SameTask,
            _ if late.role == Role::Click => BrowserRule::ClickWhenQuiet,
            _ if early.role == Role::Click => BrowserRule::ClickFirst,
            (Queue::Frame, Queue::Frame) | (Queue::Idle, Queue::Idle) => return None,
            (Queue::Frame | Queue::Render, _) => match self.reason(first) {
                Some(TurnReason::FrameAfterInput) => BrowserRule::FrameAfterInput,
                Some(TurnReason::FrameOverdue) => BrowserRule::FrameOverdue,
                _ => BrowserRule::FrameDue,
            },
            (Queue::Idle, _) => BrowserRule::IdleCame,
            (_, Queue::Frame | Queue::Render) => BrowserRule::FrameWaited,
            (_, Queue::Idle) => BrowserRule::IdleWaited,
            _ if self.priority(first) > self.priority(second) => match (self.priority(first), self.priority(second)) {
                (Priority::BackgroundYield, Priority::Background)
                | (Priority::NormalYield, Priority::Normal)
                | (Priority::BlockingYield, Priority::Blocking) => BrowserRule::YieldResumesFirst,
                _ => BrowserRule::HigherPriority,
            },
            _ if self.had_to_wait(first) && self.had_to_wait(second) && early.due() <= late.due() => return None,
            _ if late.due().is_some_and(|due| due > began) => BrowserRule::TimerNotDue,
            _ if self.had_to_wait(second) => BrowserRule::TimerJoinedLater,
            _ if is_on_its_way(second) => BrowserRule::NotArrived,
            _ if is_on_its_way(first) => BrowserRule::ArrivedSooner,
            _ if self.had_to_wait(first) => BrowserRule::TimerJoinedSooner,
            _ => return None,
        })
    }

    fn order_of_equals(&mut self, pair @ (first, second): Pair) -> Option<Pair> {
        let (early, late) = (self.task(first), self.task(second));
        let Some((early_due, late_due)) = early.due().zip(late.due()).filter(|_| self.had_to_wait(first)) else {
            return self.queued_first(pair);
        };
        let are_set_in_order = early.parent == late.parent && early.queued < late.queued;
        if are_set_in_order && early.delay_ms() == late.delay_ms() && early.role == late.role {
            return self.queued_first(pair);
        }
        if !are_set_in_order || early.delay_ms() > late.delay_ms() || late.role == Role::Interval {
            self.depends_on_timing();
        }
        self.at_start(first, ReasonKind::DueSooner { first, second, by: late_due - early_due });
        None
    }

    fn priority(&self, task: TaskId) -> Priority {
        match self.reason(task) {
            Some(TurnReason::MostUrgent(priority)) => priority,
            _ => Priority::Normal,
        }
    }

    /// Whether it is a timer that did not join the queue at once.
    fn had_to_wait(&self, task: TaskId) -> bool {
        let task = self.task(task);
        task.due().is_some_and(|due| due > self.trace.step(task.queued).at)
    }
}
