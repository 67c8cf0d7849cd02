//! Builds a chain of reasons, one round at a time.
//!
//! A round takes two tasks that ran in order. It finds the *rival*: the forebear of the second that was waiting when
//! the first started. It names the rule that put the first ahead of that rival. Where the rule is "it was queued
//! first", the next round asks the same of their parents, until the two lines of descent meet.

use super::{Firmness, Reason, ReasonKind, Why};
use crate::{Detail, Event, MicrotaskKind, Queue, Role, Stage, StepId, Task, TaskId, Trace, TurnReason};

/// A chain with more rounds than this keeps only its first and its last.
const ROUNDS_SHOWN: usize = 3;

/// Two tasks, in the order in which they ran.
pub(super) type Pair = (TaskId, TaskId);

pub(super) struct Chain<'a> {
    pub trace: &'a Trace,
    reasons: Vec<Reason>,
    firmness: Firmness,
}

pub(super) fn explain(trace: &Trace, first: usize, second: usize) -> Why {
    let mut chain = Chain { trace, reasons: Vec::new(), firmness: Firmness::Rules };
    let [early, late] = [first, second].map(|write| &trace.output[write]);
    match (early.task.filter(|_| early.step.is_some()), late.task.filter(|_| late.step.is_some())) {
        (Some(task), Some(same)) if task == same => chain.push(ReasonKind::SameCallback { task }, early.step),
        (Some(a), Some(b)) => {
            let is_shared =
                |&parent: &TaskId| trace.task(b).parent == Some(parent) && trace.user_code(parent).is_some();
            match trace.task(a).parent.filter(is_shared) {
                Some(parent) => chain.at_queueing(a, ReasonKind::SameParent { parent, first: a, second: b }),
                None => chain.origins(first, second),
            }
            chain.rounds((a, b));
            chain.doubt_promises_and_exceptions((a, b));
        }
        _ => {
            chain.origins(first, second);
            chain.depends_on_timing();
        }
    }
    Why { first, second, reasons: chain.reasons, firmness: chain.firmness }
}

impl<'a> Chain<'a> {
    pub fn task(&self, task: TaskId) -> &'a Task {
        self.trace.task(task)
    }

    pub fn start(&self, task: TaskId) -> StepId {
        self.task(task).started.unwrap_or(StepId::MAX)
    }

    pub fn push(&mut self, kind: ReasonKind, step: Option<StepId>) {
        self.reasons.push(Reason { kind, step });
    }

    pub fn at_start(&mut self, task: TaskId, kind: ReasonKind) {
        self.push(kind, self.task(task).started);
    }

    pub fn at_queueing(&mut self, task: TaskId, kind: ReasonKind) {
        self.push(kind, Some(self.task(task).queued));
    }

    pub fn depends_on_timing(&mut self) {
        self.firmness = Firmness::Timing;
    }

    pub fn depends_on_promises(&mut self) {
        self.firmness = self.firmness.min(Firmness::RulesAndPromises);
    }

    /// The callback whose drain a tick or microtask belongs to, or else the task itself.
    pub fn root(&self, task: TaskId) -> TaskId {
        let mut lineage = self.trace.lineage(task);
        lineage.find(|&task| !self.is_in_drain(task)).or_else(|| self.trace.lineage(task).last()).unwrap_or(task)
    }

    /// Whether a task is a tick, a microtask, or the report of rejections with which a drain ends.
    pub fn is_in_drain(&self, task: TaskId) -> bool {
        let task = self.task(task);
        task.queue.is_drained() || task.role == Role::RejectionReport
    }

    /// The callback outside any drain that started last before a task did.
    pub fn callback_before(&self, task: TaskId) -> Option<TaskId> {
        (0..self.start(task).min(self.trace.last_step())).rev().find_map(|step| match self.trace.step(step).event {
            Event::Started(started) if !self.is_in_drain(started) => Some(started),
            _ => None,
        })
    }

    /// Why the loop said that it ran a task.
    pub fn reason(&self, task: TaskId) -> Option<TurnReason> {
        Some(self.task(task).turn?.reason)
    }

    /// Says that `first` joined their queue first, and gives the pair that decided that.
    pub fn queued_first(&mut self, (first, second): Pair) -> Option<Pair> {
        self.at_queueing(second, ReasonKind::QueuedFirst { first, second });
        self.parents((first, second))
    }

    /// The parents of two tasks, where their order is what queued the first one first.
    pub fn parents(&mut self, (first, second): Pair) -> Option<Pair> {
        match (self.task(first).parent, self.task(second).parent) {
            (Some(a), Some(b)) if a == b => None,
            (Some(a), Some(b)) if self.start(a) < self.start(b) => Some((a, b)),
            _ => {
                self.depends_on_timing();
                None
            }
        }
    }

    fn origins(&mut self, first: usize, second: usize) {
        self.origin(first);
        self.origin(second);
    }

    fn origin(&mut self, write: usize) {
        let output = &self.trace.output[write];
        match (output.step, output.task) {
            (Some(step), Some(task)) if self.task(task).parent.is_none() => {
                self.push(ReasonKind::Origin { write, task }, Some(step));
            }
            (Some(_), Some(task)) => self.at_queueing(task, ReasonKind::Origin { write, task }),
            (None, _) if self.trace.truncated || self.trace.steps.is_empty() => {
                self.push(ReasonKind::Unrecorded { write }, None);
            }
            (step, _) => self.push(ReasonKind::WrittenByNode { write }, step.or(Some(self.trace.last_step()))),
        }
    }

    fn rounds(&mut self, pair: Pair) {
        let mut starts = Vec::new();
        let mut next = Some(pair);
        while let Some(pair) = next {
            let start = self.reasons.len();
            // Each round must move back in time, so that the chain ends whatever the trace holds.
            next = self.round(pair, starts.is_empty()).filter(|next| self.start(next.0) < self.start(pair.0));
            starts.extend((self.reasons.len() > start).then_some(start));
        }
        if let [_, second, .., last] = starts[..]
            && starts.len() > ROUNDS_SHOWN
        {
            let kind = ReasonKind::AndSoOn { rounds: starts.len() as u32 - 2 };
            let step = self.reasons[second].step;
            self.reasons.splice(second..last, [Reason { kind, step }]);
        }
    }

    pub fn round(&mut self, (first, second): Pair, is_opening: bool) -> Option<Pair> {
        let later = self.trace.lineage(second).take_while(|&task| self.start(task) > self.start(first));
        let Some((links, rival)) = later.enumerate().last() else {
            // `second` was already running, and `first` ran inside it.
            self.at_start(first, ReasonKind::RunsToCompletion { first, second });
            return None;
        };
        if self.task(rival).parent == Some(first) {
            // In a later round this goes without saying: a task is queued before what its descendants queue.
            if is_opening {
                self.at_queueing(rival, ReasonKind::RunsToCompletion { first, second });
            }
            return None;
        }
        if self.task(first).queue == Queue::Microtask && self.task(rival).queue == Queue::Microtask {
            return self.order_microtasks(first, rival, second);
        }
        self.descends(second, rival, links);
        if self.is_in_drain(first) || self.is_in_drain(rival) {
            self.order_in_drain((first, rival))
        } else if self.trace.ran_in_browser() {
            self.order_in_browser((first, rival))
        } else {
            self.order_in_loop((first, rival))
        }
    }

    pub fn descends(&mut self, task: TaskId, from: TaskId, links: usize) {
        if links > 0 {
            self.at_queueing(task, ReasonKind::Descends { task, from, links: links as u32 });
        }
    }

    /// A promise that a callback settles could be settled by another in another run. After an exception that the
    /// process survives, drains come at irregular times.
    fn doubt_promises_and_exceptions(&mut self, (first, second): Pair) {
        let trace = self.trace;
        let settled_in_loop = |task: &Task| {
            matches!(task.detail, Detail::Microtask(kind) if kind != MicrotaskKind::Explicit)
                && trace.step(task.queued).stage != Stage::Main
        };
        if [first, second].into_iter().flat_map(|task| trace.lineage(task)).any(|id| settled_in_loop(trace.task(id))) {
            self.depends_on_promises();
        }
        let mut earlier = trace.steps.iter().take(self.start(second) as usize);
        if earlier.any(|step| matches!(step.event, Event::Uncaught { rejection: false, handled: true, .. })) {
            self.depends_on_timing();
        }
    }
}
