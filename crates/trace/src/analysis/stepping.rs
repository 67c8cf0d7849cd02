//! Moving a cursor through a trace.

use serde::{Deserialize, Serialize};

use crate::{Detail, Event, Micros, Role, Step, StepId, TaskId, Trace};

/// How far one press of Step goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stride {
    /// Every recorded step.
    Step,
    /// Each statement with what it does, and each start of a callback. Calls, returns and empty phases are skipped.
    #[default]
    Line,
    Callback,
    Phase,
    Iteration,
}

impl Stride {
    pub const ALL: [Self; 5] = [Self::Step, Self::Line, Self::Callback, Self::Phase, Self::Iteration];
}

/// Whose callbacks a move stops at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Callbacks {
    /// All but those that are [internal](Trace::is_internal).
    #[default]
    Own,
    All,
}

/// Says which tasks a move passes over.
type Skips = fn(&Trace, TaskId) -> bool;

impl Callbacks {
    fn skips(self) -> Skips {
        match self {
            Self::Own => Trace::is_internal,
            Self::All => |_, _| false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Breakpoint {
    /// An index into [`Trace::files`].
    pub file: u32,
    pub line: u32,
}

impl Trace {
    /// The next stop, or the last step. It passes over [housekeeping](Self::is_housekeeping).
    pub fn next_stop(&self, from: StepId, stride: Stride) -> StepId {
        self.stop_after(from, stride, Self::is_housekeeping)
    }

    /// The previous stop, or the first step.
    pub fn previous_stop(&self, from: StepId, stride: Stride) -> StepId {
        self.stop_before(from, stride, Self::is_housekeeping)
    }

    pub fn next_stop_among(&self, from: StepId, stride: Stride, callbacks: Callbacks) -> StepId {
        self.stop_after(from, stride, callbacks.skips())
    }

    pub fn previous_stop_among(&self, from: StepId, stride: Stride, callbacks: Callbacks) -> StepId {
        self.stop_before(from, stride, callbacks.skips())
    }

    /// The next step at which the program arrives on one of these lines.
    pub fn next_breakpoint(&self, from: StepId, breakpoints: &[Breakpoint]) -> Option<StepId> {
        (from.saturating_add(1)..self.steps.len() as StepId).find(|&step| self.hits(step, breakpoints))
    }

    pub fn previous_breakpoint(&self, from: StepId, breakpoints: &[Breakpoint]) -> Option<StepId> {
        (0..from.min(self.last_step())).rfind(|&step| self.hits(step, breakpoints))
    }

    /// The last step at or before a time.
    pub fn step_at_time(&self, time: Micros) -> StepId {
        self.steps.partition_point(|step| step.at <= time).saturating_sub(1) as StepId
    }

    fn stop_after(&self, from: StepId, stride: Stride, skips: Skips) -> StepId {
        let mut later = from.saturating_add(1)..self.last_step();
        later.find(|&step| self.is_stop(step, stride, skips)).unwrap_or(self.last_step())
    }

    fn stop_before(&self, from: StepId, stride: Stride, skips: Skips) -> StepId {
        (0..from.min(self.last_step())).rfind(|&step| self.is_stop(step, stride, skips)).unwrap_or(0)
    }

    fn hits(&self, id: StepId, breakpoints: &[Breakpoint]) -> bool {
        let step = self.step(id);
        let site = step.site.filter(|_| matches!(step.event, Event::Statement | Event::Resumed));
        site.map(|site| self.site(site)).is_some_and(|site| {
            let file = if self.is_entry_file(site.file) { 0 } else { site.file };
            breakpoints.contains(&Breakpoint { file, line: site.span.line })
        })
    }

    fn is_stop(&self, id: StepId, stride: Stride, skips: Skips) -> bool {
        let step = self.step(id);
        match stride {
            Stride::Step => true,
            Stride::Line => self.is_line_stop(step, self.steps.get(id as usize + 1), skips),
            Stride::Callback => matches!(step.event, Event::Started(task) if !skips(self, task)),
            Stride::Phase => step.event == Event::StageEntered,
            Stride::Iteration => self.layout.begins_iteration(step),
        }
    }

    fn is_line_stop(&self, step: &Step, next: Option<&Step>, skips: Skips) -> bool {
        match step.event {
            // A statement and its effect are one stop, shown at the effect.
            Event::Statement => !next.is_some_and(|next| {
                next.event != Event::Statement
                    && self.line(next.site) == self.line(step.site)
                    && self.is_line_stop(next, None, skips)
            }),
            // The program's own call sends a first trip to the pool.
            Event::Queued(task) if step.frame.is_some() && self.task(task).job().is_some() => true,
            Event::Queued(task) | Event::Started(task) | Event::Cancelled(task) | Event::JobFinished(task) => {
                !skips(self, task)
            }
            Event::StageEntered | Event::Called | Event::Returned(_) | Event::Resumed | Event::Ended(_) => false,
            _ => true,
        }
    }

    /// A callback that only does Node's own work: housekeeping, a pool trip on the way to the next, or an event of a
    /// socket or port that reaches none of the user's code.
    pub fn is_internal(&self, id: TaskId) -> bool {
        let task = self.task(id);
        match &task.detail {
            Detail::Job(job) => job.trip.is_some_and(|(trip, trips)| trip < trips) && self.user_code(id).is_none(),
            Detail::Event { .. } => task.role != Role::Click && self.user_code(id).is_none(),
            _ => task.role == Role::Internal && self.user_code(id).is_none(),
        }
    }

    /// A tick, timer or immediate that Node queues for itself and that enters none of the user's code.
    pub fn is_housekeeping(&self, task: TaskId) -> bool {
        let task = self.task(task);
        task.role == Role::Internal && task.callback.is_none()
    }
}
