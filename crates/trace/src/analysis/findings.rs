//! What is worth knowing about a run beyond its output. An ordinary program has no findings.

mod alive;
mod promises;
mod stalls;

use std::{collections::HashSet, mem::discriminant};

use crate::{
    Blocker, CallPlace, Cause, Effect, Exploration, HoldKind, Micros, Misuse, Note, Queue, SiteId, StepId, TaskId,
    Trace,
};

/// A shorter wait for a pool thread does no harm.
const POOL_WAIT_MICROS: Micros = 2_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    /// An index into [`Trace::files`].
    pub file: u32,
    pub line: Option<u32>,
    /// The step that shows it best.
    pub step: StepId,
}

/// A list of tasks holds one for each statement that queued any, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// `cause` is the first thing that differs in the second outcome.
    Race {
        outcomes: usize,
        cause: Option<Cause>,
    },
    /// Ticks or microtasks queued each other `length` times or more, while `starved` were ready to run.
    Starvation {
        queue: Queue,
        length: u32,
        endless: bool,
        starved: Vec<TaskId>,
    },
    /// One callback held the main thread, and made these timers late.
    Blocked {
        task: TaskId,
        micros: Micros,
        by: Option<Blocker>,
        late: Vec<TaskId>,
    },
    /// A callback was still running when a limit ended the run.
    NeverReturns {
        task: TaskId,
        starved: Vec<TaskId>,
    },
    /// `jobs` waited for a thread, `task` for the longest.
    PoolSaturated {
        task: TaskId,
        jobs: usize,
        micros: Micros,
    },
    UnhandledRejection {
        message: String,
        fatal: bool,
    },
    /// An `await` that never continues.
    NeverResumed,
    /// A promise whose callbacks never run.
    NeverSettled,
    /// It keeps the process from exiting.
    KeptAlive {
        kind: HoldKind,
        label: String,
    },
    /// Nothing waited for the promise of a call. `callee` is empty for a function with no name.
    MissingAwait {
        callee: String,
        misuse: Misuse,
    },
    /// A callback threw after the `try` around the call that queued it had ended.
    ThrowPastTry {
        callee: String,
    },
}

impl FindingKind {
    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Race { .. } => "race",
            Self::Starvation { .. } => "starvation",
            Self::Blocked { .. } => "blocked",
            Self::NeverReturns { .. } => "neverReturns",
            Self::PoolSaturated { .. } => "poolSaturated",
            Self::UnhandledRejection { .. } => "unhandledRejection",
            Self::NeverResumed => "neverResumed",
            Self::NeverSettled => "neverSettled",
            Self::KeptAlive { .. } => "keptAlive",
            Self::MissingAwait { .. } => "missingAwait",
            Self::ThrowPastTry { .. } => "throwPastTry",
        }
    }
}

impl Note {
    /// Whether [`Trace::findings`] reports it too.
    pub fn is_finding(&self) -> bool {
        matches!(self, Self::NeverResumed { .. } | Self::NeverSettled { .. })
    }
}

impl Trace {
    /// A race first, then the rest in the order of their steps. A line has at most one of each kind.
    pub fn findings(&self, exploration: Option<&Exploration>) -> Vec<Finding> {
        if self.has_threads() {
            return self.seen_by(crate::MAIN_THREAD).findings(exploration);
        }
        let mut findings = stalls::find(self);
        let is_stuck = |finding: &Finding| {
            matches!(finding.kind, FindingKind::Starvation { endless: true, .. } | FindingKind::NeverReturns { .. })
        };
        if !findings.iter().any(is_stuck) {
            findings.extend(alive::find(self));
        }
        findings.extend(self.saturated_pool());
        findings.extend(promises::find(self));
        findings.sort_by_key(|finding| finding.step);
        let mut seen = HashSet::new();
        findings.retain(|finding| seen.insert((discriminant(&finding.kind), finding.file, finding.line)));
        findings.splice(..0, exploration.and_then(|exploration| self.race(exploration)));
        findings
    }

    fn finding(&self, kind: FindingKind, site: Option<SiteId>, step: StepId) -> Finding {
        Finding { kind, file: site.map_or(0, |site| self.site(site).file), line: self.line(site), step }
    }

    /// Its step is the first at the call's statement.
    fn finding_at_call(&self, kind: FindingKind, call: CallPlace) -> Finding {
        let step = self.steps.iter().position(|step| step.site == Some(call.statement));
        let step = step.map_or(self.last_step(), |step| step as StepId);
        Finding { line: Some(call.line), ..self.finding(kind, Some(call.statement), step) }
    }

    fn race(&self, exploration: &Exploration) -> Option<Finding> {
        let is_indirect =
            |cause: &&Cause| (cause.line.is_none(), matches!(cause.effect, Effect::QuickStart | Effect::SlowStart));
        let cause = exploration.outcomes.get(1)?.causes.iter().min_by_key(is_indirect).cloned();
        let line = cause.as_ref().and_then(|cause| cause.line);
        let task = self.tasks.iter().find(|task| line.is_some() && self.line(task.origin) == line);
        let kind = FindingKind::Race { outcomes: exploration.outcomes.len(), cause };
        let finding = self.finding(kind, task.and_then(|task| task.origin), task.map_or(0, |task| task.queued));
        Some(Finding { line, ..finding })
    }

    fn saturated_pool(&self) -> Option<Finding> {
        let waits = self.tasks_with_ids().map(|(id, _)| (self.wait_for_thread(id), id));
        let waits: Vec<_> = waits.filter(|&(micros, _)| micros >= POOL_WAIT_MICROS).collect();
        let &(micros, task) = waits.iter().max()?;
        let kind = FindingKind::PoolSaturated { task, jobs: waits.len(), micros };
        Some(self.finding(kind, self.task(task).origin, self.task(task).queued))
    }
}
