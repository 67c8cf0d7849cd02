//! Findings, and what to do about each.

use hexloop_trace::{Blocker, Finding, FindingKind, HoldKind, Queue, TaskId, Trace};

use crate::{Sentence, Words, catalogue::say, steps::shorten};

/// How many callbacks a finding names.
const TASKS_NAMED: usize = 3;

/// A finding in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// A few words with no full stop, such as "The loop is blocked".
    pub title: String,
    pub text: Sentence,
    pub fix: Sentence,
}

impl Words {
    pub fn finding(&self, trace: &Trace, finding: &Finding) -> Advice {
        let place = self.place_in_file(trace, finding.file, finding.line);
        let then = |text: Sentence, id, tasks: &[TaskId]| match tasks {
            [] => text,
            _ => Sentence::join([text, say!(self, id, tasks = self.tasks(trace, tasks), count = tasks.len())], " "),
        };
        let (topic, text) = match &finding.kind {
            FindingKind::Race { outcomes, cause: Some(cause) } => {
                ("race", say!(self, "race-with-cause", count = *outcomes, cause = self.cause(cause)))
            }
            FindingKind::Race { outcomes, cause: None } => ("race", say!(self, "race-plain", count = *outcomes)),
            FindingKind::Starvation { queue, length, endless, starved } => {
                let ticks = *queue == Queue::Tick;
                let id = if *endless { "starvation-endless" } else { "starvation-long" };
                let text = say!(self, id, ticks = ticks, place = place, length = *length, cut = trace.truncated);
                let text = then(text, if *endless { "starved-for-ever" } else { "starved-meanwhile" }, starved);
                (if ticks { "tick-starvation" } else { "microtask-starvation" }, text)
            }
            FindingKind::Blocked { task, micros, by, late } => {
                let blocker = by.as_ref().map_or_else(|| say!(self, "blocker-code"), |by| self.blocker(by));
                let (task, time) = (self.task_name(trace, *task), self.duration(*micros));
                let text = say!(self, "blocked-text", task = task, time = time, blocker = blocker, place = place);
                let late = late.iter().take(TASKS_NAMED).map(|&timer| self.late_timer(trace, timer));
                let is_call = matches!(by, Some(Blocker::SyncCall(_)));
                let text = Sentence::join([text.capitalised()].into_iter().chain(late), " ");
                (if is_call { "blocked-by-call" } else { "blocked" }, text)
            }
            FindingKind::NeverReturns { task, starved } => {
                let text = say!(self, "never-returns-text", task = self.task_name(trace, *task), place = place);
                ("never-returns", then(text, "starved-so-far", starved))
            }
            FindingKind::PoolSaturated { task, jobs, micros } => {
                let (api, time) = (&trace.task(*task).api, self.duration(*micros));
                let threads = trace.pool_size;
                (
                    "pool",
                    say!(self, "pool-text", api = api, place = place, time = time, jobs = *jobs, threads = threads),
                )
            }
            FindingKind::UnhandledRejection { message, fatal } => {
                ("rejection", say!(self, "rejection-text", message = shorten(message, 120), fatal = *fatal))
            }
            FindingKind::NeverResumed => ("never-resumed", say!(self, "note-never-resumed", place = place)),
            FindingKind::NeverSettled => ("never-settled", say!(self, "note-never-settled", place = place)),
            FindingKind::KeptAlive { kind, label } => {
                let (topic, id) = match kind {
                    HoldKind::Interval => ("interval", "alive-interval"),
                    HoldKind::Timer | HoldKind::Immediate => ("repeating", "alive-repeating"),
                    HoldKind::Server => ("server", "alive-server"),
                    HoldKind::Port => ("port", "alive-port"),
                    HoldKind::Socket | HoldKind::Job | HoldKind::Request => ("socket", "alive-socket"),
                };
                (topic, say!(self, id, place = place, handle = self.handle(trace, *kind, label, None)))
            }
        };
        Advice {
            title: say!(self, "finding-title", topic = topic).to_string(),
            text: text.capitalised(),
            fix: say!(self, "finding-fix", topic = topic),
        }
    }

    fn late_timer(&self, trace: &Trace, timer: TaskId) -> Sentence {
        let (task, time) = (trace.task(timer), self.duration(trace.lateness(timer).unwrap_or(0)));
        let place = self.place(trace, task.site());
        say!(self, "blocked-late-timer", place = place, ms = task.delay_ms().unwrap_or(1), time = time)
    }

    fn tasks(&self, trace: &Trace, tasks: &[TaskId]) -> Sentence {
        let names = Sentence::join(tasks.iter().take(TASKS_NAMED).map(|&task| self.task_name(trace, task)), ", ");
        match tasks.len().saturating_sub(TASKS_NAMED) {
            0 => names,
            more => say!(self, "tasks-and-more", names = names, more = more),
        }
    }
}
