//! Findings, and what to do about each.

use hexloop_trace::{Blocker, Clue, Finding, FindingKind, HoldKind, Misuse, Queue, TaskId, Trace};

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
                let text = Sentence::join([text.capitalised()].into_iter().chain(late), " ");
                (blocked_topic(by.as_ref()), text)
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
                let message = shorten(message, 120);
                let text = say!(self, "rejection-text", message = message, fatal = *fatal, place = place);
                match misuse_on_line(trace, finding) {
                    Some((callee, misuse)) => {
                        let (topic, cause) = self.missing_await(trace, finding, callee, misuse);
                        (topic, Sentence::join([text, cause.capitalised()], " "))
                    }
                    None => ("rejection", text),
                }
            }
            FindingKind::MissingAwait { callee, misuse } => self.missing_await(trace, finding, callee, misuse),
            FindingKind::ThrowPastTry { callee } => {
                ("past-try", say!(self, "past-try-text", call = self.call_name(callee), place = place))
            }
            FindingKind::NeverResumed => {
                let left = trace.left_waiting().filter(|left| trace.is_about_left_waiting(finding, left));
                let story = left.and_then(|left| {
                    let need = self.left_waiting(trace, &left)?;
                    Some(Sentence::join([need].into_iter().chain(self.end_of_maker(trace, &left)), " "))
                });
                ("never-resumed", story.unwrap_or_else(|| say!(self, "note-never-resumed", place = place)))
            }
            FindingKind::NeverSettled => ("never-settled", say!(self, "note-never-settled", place = place)),
            FindingKind::KeptAlive { kind, label } => {
                let (topic, id) = match kind {
                    HoldKind::Interval => ("interval", "alive-interval"),
                    HoldKind::Timer | HoldKind::Immediate => ("repeating", "alive-repeating"),
                    HoldKind::Server => ("server", "alive-server"),
                    HoldKind::Port => ("port", "alive-port"),
                    HoldKind::Worker => ("worker", "alive-worker"),
                    HoldKind::Child => ("child", "alive-child"),
                    HoldKind::Blocked => ("deadlock", "alive-blocked"),
                    HoldKind::Socket | HoldKind::Job | HoldKind::Request | HoldKind::Input | HoldKind::Watcher => {
                        ("socket", "alive-socket")
                    }
                };
                (topic, say!(self, id, place = place, handle = self.handle(trace, *kind, label, None)))
            }
        };
        let is_rejection = matches!(finding.kind, FindingKind::UnhandledRejection { .. });
        Advice {
            title: say!(self, "finding-title", topic = if is_rejection { "rejection" } else { topic }).to_string(),
            text: text.capitalised(),
            fix: say!(self, "finding-fix", topic = topic),
        }
    }

    /// Whether the fix for a finding is, among others, to move the work to a worker.
    pub fn suggests_worker(&self, finding: &Finding) -> bool {
        matches!(&finding.kind, FindingKind::Blocked { by, .. } if matches!(blocked_topic(by.as_ref()), "blocked" | "blocked-by-input"))
    }

    /// The topic, and what happened.
    fn missing_await(
        &self,
        trace: &Trace,
        finding: &Finding,
        callee: &str,
        misuse: &Misuse,
    ) -> (&'static str, Sentence) {
        let place = self.place_in_file(trace, finding.file, finding.line);
        let call = self.call_name(callee);
        let (topic, id) = match misuse {
            Misuse::UsedAsValue { line } => {
                let is_same_line = finding.line == Some(*line);
                let text = say!(self, "unawaited-value", call = call, place = place, same = is_same_line, line = *line);
                return ("await-value", text);
            }
            Misuse::Dropped => ("await-dropped", "unawaited-dropped"),
            Misuse::NotReturned => ("await-not-returned", "unawaited-not-returned"),
            Misuse::CutOffByExit => ("await-exit", "unawaited-exit"),
            Misuse::LeftTry => ("await-try", "unawaited-try"),
            Misuse::IgnoredByMethod if callee == "forEach" => ("await-for-each", "unawaited-for-each"),
            Misuse::IgnoredByMethod => ("await-test", "unawaited-test"),
            Misuse::Mapped => ("await-map", "unawaited-map"),
        };
        (topic, say!(self, id, call = call, place = place))
    }

    fn call_name(&self, callee: &str) -> Sentence {
        say!(self, "unawaited-call", named = !callee.is_empty(), name = shorten(callee, 40))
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

/// Only a call that Node names `…Sync` has an asynchronous form.
fn blocked_topic(by: Option<&Blocker>) -> &'static str {
    match by {
        Some(Blocker::SyncCall(api)) if api == "Atomics.wait" => "blocked-by-wait",
        Some(Blocker::SyncCall(api)) if api.ends_with("Sync") => "blocked-by-call",
        None | Some(Blocker::BusyWait | Blocker::CountedLoop | Blocker::Recursion) => "blocked",
        Some(_) => "blocked-by-input",
    }
}

fn misuse_on_line<'a>(trace: &'a Trace, finding: &Finding) -> Option<(&'a str, &'a Misuse)> {
    trace.clues.iter().find_map(|clue| {
        let Clue::MissingAwait { call, callee, misuse } = clue else { return None };
        let is_there = trace.site(call.statement).file == finding.file && Some(call.line) == finding.line;
        is_there.then_some((callee.as_str(), misuse))
    })
}
