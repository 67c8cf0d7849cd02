//! What is worth knowing about a run beyond its output. An ordinary program has no findings.

mod stalls;

use std::collections::{HashMap, HashSet};

use crate::{
    Blocker, Cause, Effect, Ending, Event, ExitCause, Exploration, HoldKind, Micros, Note, Queue, SiteId, StepId,
    TaskId, Trace,
};

/// A shorter wait for a pool thread does no harm.
const POOL_WAIT_MICROS: Micros = 2_000;
/// A timer or immediate that has run this often when a limit ends the run is taken to repeat for ever.
const ENDLESS_BEATS: usize = 20;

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
        let mut findings = stalls::find(self);
        let is_stuck = |finding: &Finding| {
            matches!(finding.kind, FindingKind::Starvation { endless: true, .. } | FindingKind::NeverReturns { .. })
        };
        if !findings.iter().any(is_stuck) {
            findings.extend(self.kept_alive());
        }
        findings.extend(self.saturated_pool());
        findings.extend(self.unhandled_rejections());
        findings.extend(self.notes.iter().filter_map(|note| self.unsettled(note)));
        findings.sort_by_key(|finding| finding.step);
        let mut seen = HashSet::new();
        findings.retain(|finding| seen.insert((std::mem::discriminant(&finding.kind), finding.file, finding.line)));
        findings.splice(..0, exploration.and_then(|exploration| self.race(exploration)));
        findings
    }

    fn finding(&self, kind: FindingKind, site: Option<SiteId>, step: StepId) -> Finding {
        Finding { kind, file: site.map_or(0, |site| self.site(site).file), line: self.line(site), step }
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

    fn unhandled_rejections(&self) -> Vec<Finding> {
        if let Ending::Exited { cause: ExitCause::Crashed { message, rejection: true, place }, .. } = &self.ending {
            let step = self.steps.iter().rposition(|step| matches!(step.event, Event::Uncaught { .. }));
            // Node calls a throw from a module's body a rejection too, but there is no promise to add a handler to.
            let task = step.and_then(|step| self.steps[step].task);
            if task.is_some_and(|task| self.task(task).queue == Queue::Microtask) {
                return Vec::new();
            }
            let file = place.as_ref().and_then(|(name, _)| self.files.iter().position(|file| name.ends_with(file)));
            return vec![Finding {
                kind: FindingKind::UnhandledRejection { message: message.clone(), fatal: true },
                file: file.unwrap_or(0) as u32,
                line: place.as_ref().map(|&(_, line)| line),
                step: step.map_or(self.last_step(), |step| step as StepId),
            }];
        }
        let warned = self.steps_with_ids().filter_map(|(id, step)| match &step.event {
            Event::Uncaught { message, rejection: true, handled: false } => {
                let kind = FindingKind::UnhandledRejection { message: message.clone(), fatal: false };
                Some(self.finding(kind, step.site, id))
            }
            _ => None,
        });
        warned.collect()
    }

    fn unsettled(&self, note: &Note) -> Option<Finding> {
        let (kind, site) = match *note {
            Note::NeverResumed { site } => (FindingKind::NeverResumed, site),
            Note::NeverSettled { site } => (FindingKind::NeverSettled, site),
            _ => return None,
        };
        let step = self.steps.iter().rposition(|step| step.site == Some(site));
        Some(self.finding(kind, Some(site), step.map_or(self.last_step(), |step| step as StepId)))
    }

    fn kept_alive(&self) -> Vec<Finding> {
        let finding = |kind, label: &str, site| {
            let since = self.holds_at(self.last_step()).find(|hold| hold.kind == kind && hold.site == site);
            let kind = FindingKind::KeptAlive { kind, label: label.to_owned() };
            self.finding(kind, site, since.map_or(self.last_step(), |hold| hold.from))
        };
        match &self.ending {
            Ending::Waiting { open } => open.iter().map(|open| finding(open.kind, &open.label, open.site)).collect(),
            Ending::LimitReached { .. } => self.endless().map(|(kind, site)| finding(kind, "", site)).collect(),
            _ => Vec::new(),
        }
    }

    /// The timers and immediates that have run again and again, and have another run to come.
    fn endless(&self) -> impl Iterator<Item = (HoldKind, Option<SiteId>)> {
        let repeatable = || self.tasks.iter().filter(|task| matches!(task.queue, Queue::Timers | Queue::Check));
        let mut beats = HashMap::<_, usize>::new();
        for task in
            repeatable().filter(|task| task.parent.is_some_and(|parent| self.task(parent).queue != Queue::Script))
        {
            *beats.entry(task.origin).or_default() += 1;
        }
        let unfinished = repeatable().filter(|task| task.ended.is_none_or(|ended| ended + 2 >= self.last_step()));
        unfinished.filter(move |task| beats.remove(&task.origin).is_some_and(|beats| beats >= ENDLESS_BEATS)).map(
            |task| {
                let kind = match task.queue {
                    Queue::Check => HoldKind::Immediate,
                    _ if task.api.ends_with("setInterval") => HoldKind::Interval,
                    _ => HoldKind::Timer,
                };
                (kind, task.origin)
            },
        )
    }
}
