//! Why one line of output comes before another.

use hexloop_trace::{
    Ending, ExitCause, Exploration, Mistake, Queue, Reason, ReasonKind, Role, SearchLimit, Stage, Stream, Swap, TaskId,
    Trace, TurnReason, Why,
};

use crate::{Sentence, Words, catalogue::say, node::queue_key};

impl Words {
    /// Such as "Why “immediate 2” before “timeout 2”?"
    pub fn why_title(&self, trace: &Trace, why: &Why) -> Sentence {
        say!(self, "why-title", first = self.write(trace, why.first), second = self.write(trace, why.second))
    }

    pub fn reason(&self, trace: &Trace, reason: &Reason) -> Sentence {
        self.about(trace).own_reason(trace, reason)
    }

    fn own_reason(&self, trace: &Trace, reason: &Reason) -> Sentence {
        use ReasonKind as Kind;
        let name = |task| self.short_name(trace, task);
        let one = |id, task| say!(self, id, task = name(task));
        let two = |id, first, second| {
            let queue = queue_key(trace.task(first).queue);
            let [first, second] = self.distinct_names(trace, first, second);
            say!(self, id, first = first, second = second, queue = queue)
        };
        let sentence = match reason.kind {
            Kind::SameCallback { task } => {
                say!(self, "why-same-callback", task = name(task), during = self.run_time(trace, task))
            }
            Kind::Origin { write, task } => self.origin(trace, write, task),
            Kind::SameParent { parent, first, second } => {
                let [a, b] = self.distinct_names(trace, first, second);
                let during = self.run_time(trace, parent);
                say!(self, "why-same-parent", parent = name(parent), during = during, first = a, second = b)
            }
            Kind::PrintedByThread { write, thread } => {
                let (text, place) = (self.write(trace, write), self.place(trace, trace.output[write].site));
                say!(
                    self,
                    "why-printed-by-thread",
                    text = text,
                    thread = self.thread_in_clause(trace.thread_name(thread)),
                    place = place
                )
            }
            Kind::WrittenByParent { write } => say!(self, "why-written-by-parent", text = self.write(trace, write)),
            Kind::AfterMessage { thread, .. } => {
                say!(self, "why-after-message", thread = self.thread_in_clause(trace.thread_name(thread)))
            }
            Kind::SideBySide => say!(self, "why-side-by-side"),
            Kind::WrittenByNode { write } => say!(self, "why-written-by-node", text = self.write(trace, write)),
            Kind::Unrecorded { write } => {
                let output = &trace.output[write];
                let (place, queue) = (self.place(trace, output.site), queue_key(output.queue));
                say!(self, "why-unrecorded", text = self.write(trace, write), place = place, queue = queue)
            }
            Kind::Descends { task, from, links } => {
                let is_trip = |link: &TaskId| trace.task(*link).job().is_some();
                let trips = trace.lineage(task).take(links as usize).filter(is_trip).count();
                let [from_name, task_name] = self.distinct_names(trace, from, task);
                let id = if trips > 0 && is_trip(&from) && trace.user_code(from).is_none() {
                    "why-more-trips"
                } else {
                    "why-descends"
                };
                say!(self, id, task = task_name, from = from_name, links = trips, between = links - 1)
            }
            Kind::NotQueuedYet { first, second } => two("why-not-queued-yet", first, second),
            Kind::RunsToCompletion { first, second } => {
                say!(
                    self,
                    "why-runs-to-completion",
                    first = name(first),
                    direct = trace.task(second).parent == Some(first)
                )
            }
            Kind::QueuedFirst { first, second } => match trace.task(first).delay_ms() {
                Some(ms) if trace.task(second).delay_ms() == Some(ms) => {
                    let [first, second] = self.distinct_names(trace, first, second);
                    say!(self, "why-same-delay", first = first, second = second, ms = ms)
                }
                _ => two("why-queued-first", first, second),
            },
            Kind::AndSoOn { rounds } => say!(self, "why-and-so-on", rounds = rounds),
            Kind::TicksFirst { first, second } => two("why-ticks-first", first, second),
            Kind::MicrotasksFinishFirst { first, second } => two("why-microtasks-finish-first", first, second),
            Kind::ModuleInMicrotask { first, second } => two("why-module-in-microtask", first, second),
            Kind::Hops { task, hops, hidden } => {
                say!(self, "why-hops", task = self.full_name(trace, task), hops = hops, hidden = hidden)
            }
            Kind::FewerHops { .. } => say!(self, "why-fewer-hops"),
            Kind::EqualHops { .. } => say!(self, "why-equal-hops"),
            Kind::PromiseAdopted { task } => match trace.task(task).hop {
                Some(hop) => self.hop_as_reason(trace, hop),
                None => say!(self, "why-promise-adopted", place = self.place(trace, trace.task(task).site())),
            },
            Kind::AwaitWraps { task } => {
                let place = self.place(trace, trace.task(task).callback);
                say!(self, "why-await-wraps", place = place, node = trace.node.major())
            }
            Kind::DrainBeforeLoop { first, after, second } => {
                let id = match trace.task(after).queue {
                    Queue::Process if trace.task(after).role == Role::RejectionReport => "why-rejections-before-loop",
                    Queue::Tick | Queue::Microtask => "why-drain-first",
                    _ => "why-drain-before-loop",
                };
                let after = name(after);
                let [first, second] = self.distinct_names(trace, first, second);
                say!(self, id, first = first, second = second, after = after)
            }
            Kind::BatchBeforeDrain { first, second } => two("why-batch-before-drain", first, second),
            Kind::DrainPostponed { first, second } => two("why-drain-postponed", first, second),
            Kind::RejectionsAfterDrain { first, second } => two("why-rejections-after-drain", first, second),
            Kind::PhaseOrder { from, first, second } => self.phase_order(from, first, second),
            Kind::TimerWasDue { task } => {
                say!(self, "why-timer-was-due", task = name(task), ms = trace.task(task).delay_ms().unwrap_or(1))
            }
            Kind::TimerNotDue { first, second, remaining } => {
                let (during, time) = (self.run_time(trace, first), self.duration(remaining));
                say!(
                    self,
                    "why-timer-not-due",
                    first = name(first),
                    second = name(second),
                    during = during,
                    time = time
                )
            }
            Kind::IoNotReady { first, second } => {
                let during = self.run_time(trace, first);
                say!(self, "why-io-not-ready", first = name(first), second = name(second), during = during)
            }
            Kind::PortTurnEnded { first, second } => two("why-port-turn-ended", first, second),
            Kind::MissedBatch { second, phase } => {
                say!(self, "why-missed-batch", task = name(second), phase = self.phase(phase))
            }
            Kind::DueSooner { first, second, by } => {
                let [first, second] = [first, second].map(|task| self.timer_name(trace, task));
                let id = if by == 0 { "why-due-together" } else { "why-due-sooner" };
                say!(self, id, first = first, second = second, time = self.duration(by))
            }
            Kind::ListRunsWhole { first, second } => {
                let ms = trace.task(first).delay_ms().unwrap_or(1);
                say!(self, "why-list-runs-whole", first = name(first), second = name(second), ms = ms)
            }
            Kind::FinishedFirst { first, second } => two("why-finished-first", first, second),
            Kind::ServedFirst { first, second } => {
                let id = match trace.task(first).turn.map(|turn| turn.reason) {
                    Some(TurnReason::JobFinished) => "why-jobs-served-together",
                    Some(TurnReason::PortServed) => "why-ports-served-in-turn",
                    Some(TurnReason::SameEvent) => "why-same-event",
                    Some(TurnReason::IoReady) => "why-kernel-listed-first",
                    _ => "why-served-first",
                };
                two(id, first, second)
            }
            Kind::WaitedForThread { task, micros } => {
                let (task, time) = (trace.task(task), self.duration(micros));
                say!(
                    self,
                    "why-waited-for-thread",
                    api = &task.api,
                    place = self.place(trace, task.origin),
                    time = time
                )
            }
            Kind::LastClosedFirst { first, second } => two("why-last-closed-first", first, second),
            Kind::ExitComesLast { second } => one(
                if trace.task(second).role == Role::Exit {
                    "why-exit-comes-last"
                } else {
                    "why-before-exit-comes-last"
                },
                second,
            ),
            Kind::DidNotHoldLoop { first, second } => two("why-did-not-hold-loop", first, second),
            Kind::Browser { rule, first, second } => two(crate::browser::message_of(rule), first, second),
        };
        sentence.capitalised()
    }

    /// The last line of an answer: whether timing can swap the two.
    pub fn swap(&self, swap: Swap, exploration: Option<&Exploration>) -> Sentence {
        match swap {
            Swap::Possible { outcome } => match exploration.and_then(|found| found.outcomes.get(outcome)) {
                Some(other) if !other.causes.is_empty() => say!(self, "swap-when", causes = self.causes(&other.causes)),
                _ => say!(self, "swap-likely"),
            },
            Swap::FixedByRule => say!(self, "swap-fixed"),
            Swap::FixedOnThisPath { slack_ms: None } => say!(self, "swap-fixed-on-this-path"),
            Swap::FixedOnThisPath { slack_ms: Some(slack) } => {
                let searched = say!(self, "swap-no-shift", slack = slack);
                Sentence::join([say!(self, "swap-fixed-on-this-path"), searched], " ")
            }
            Swap::Withheld(SearchLimit::Threads) => say!(self, "swap-threads"),
            Swap::Withheld(SearchLimit::RandomValues) => say!(self, "swap-random"),
            Swap::Withheld(SearchLimit::RunStopped) => say!(self, "swap-stopped"),
            Swap::Withheld(SearchLimit::StackLimit) => say!(self, "swap-stack-limit"),
            Swap::Withheld(_) => say!(self, "swap-not-searched"),
            Swap::NotWithinSlack { slack_ms } => say!(self, "swap-not-within-slack", slack = slack_ms),
            Swap::Unknown => say!(self, "swap-unknown"),
        }
    }

    /// `trace` is the run whose output the mistake's pair indexes.
    pub fn mistake(&self, trace: &Trace, mistake: &Mistake) -> Sentence {
        let [expected, guessed] = [mistake.expected, mistake.guessed].map(|write| self.write(trace, write));
        say!(self, "guess-mistake", right = mistake.position, expected = expected, guessed = guessed)
    }

    pub(crate) fn write(&self, trace: &Trace, write: usize) -> Sentence {
        self.quote(crash_message(trace, write).unwrap_or(&trace.output[write].text))
    }

    /// Two runs of one function, or two callbacks on one line, are told apart by what they print.
    fn distinct_names(&self, trace: &Trace, first: TaskId, second: TaskId) -> [Sentence; 2] {
        let names = [first, second].map(|task| {
            let callback = trace.task(task).callback;
            let is_rerun = |other| other != task && callback.is_some() && trace.task(other).callback == callback;
            let reruns = trace.output.iter().any(|write| write.task.is_some_and(is_rerun));
            if reruns { self.full_name(trace, task) } else { self.short_name(trace, task) }
        });
        if names[0] != names[1] {
            return names;
        }
        match [first, second].map(|task| self.full_name(trace, task)) {
            [a, b] if a == b => {
                ["name-earlier", "name-later"].map(|id| say!(self, id, name = self.short_name(trace, first)))
            }
            names => names,
        }
    }

    /// A timer that runs none of the user's code, as in a `sleep` helper, is known by its delay.
    fn short_name(&self, trace: &Trace, task: TaskId) -> Sentence {
        if trace.task(task).due().is_some() && trace.user_code(task).is_none() {
            return self.timer_name(trace, task);
        }
        self.task_name(trace, task)
    }

    fn timer_name(&self, trace: &Trace, task: TaskId) -> Sentence {
        let task = trace.task(task);
        let (ms, place) = (task.delay_ms().unwrap_or(1), self.place(trace, task.site()));
        say!(self, "name-timer", ms = ms, place = place, repeats = task.role == Role::Interval)
    }

    /// A task's name, with what it prints if its line has other callbacks or its function has other runs.
    fn full_name(&self, trace: &Trace, task: TaskId) -> Sentence {
        let (name, line) = (self.short_name(trace, task), trace.line(trace.task(task).callback));
        let has_namesake = trace.tasks_with_ids().any(|(id, other)| id != task && trace.line(other.callback) == line);
        match trace.output.iter().position(|write| has_namesake && write.task == Some(task)) {
            Some(write) => say!(self, "name-printing", name = name, text = self.write(trace, write)),
            None => name,
        }
    }

    fn origin(&self, trace: &Trace, write: usize, id: TaskId) -> Sentence {
        let (task, text, name) = (trace.task(id), self.write(trace, write), self.task_name(trace, id));
        // Node's own links in between say less than the user's callback that set them going.
        match trace.lineage(id).skip(1).find(|&link| trace.user_code(link).is_some()) {
            Some(parent) => {
                let (mut parent_name, queue) = (self.task_name(trace, parent), queue_key(task.queue));
                if parent_name == name {
                    let is_same_code = trace.user_code(parent) == trace.user_code(id);
                    parent_name = if is_same_code { say!(self, "name-itself") } else { self.namesake(trace, parent) };
                }
                let direct = task.parent == Some(parent);
                let id = if direct { "why-origin" } else { "why-origin-indirect" };
                let during = self.run_time(trace, parent);
                say!(self, id, text = text, task = name, queue = queue, parent = parent_name, during = during)
            }
            None => {
                let task = self.printer(trace, write).unwrap_or(name);
                say!(self, "why-origin-alone", text = text, task = task, during = self.run_time(trace, id))
            }
        }
    }

    /// A task that has the same name as a later one, although it runs other code.
    fn namesake(&self, trace: &Trace, task: TaskId) -> Sentence {
        let name = self.task_name(trace, task);
        match trace.output.iter().position(|write| write.task == Some(task)) {
            Some(write) => say!(self, "name-printing", name = name, text = self.write(trace, write)),
            None => say!(self, "name-earlier", name = name),
        }
    }

    /// When a task ran, such as "in the poll phase".
    fn run_time(&self, trace: &Trace, task: TaskId) -> Sentence {
        let task = trace.task(task);
        match trace.step(task.started.unwrap_or(task.queued)).stage {
            Stage::Main => say!(self, "during-main"),
            Stage::Loop(phase) => say!(self, "during-phase", phase = self.phase(phase)),
            Stage::BeforeExit => say!(self, "during-before-exit"),
            Stage::Exit => say!(self, "during-exit"),
        }
    }
}

/// The error's own words, if the write is Node's report of a crash. The report itself starts with a path.
pub(crate) fn crash_message(trace: &Trace, write: usize) -> Option<&str> {
    let Ending::Exited { cause: ExitCause::Crashed { message, .. }, .. } = &trace.ending else { return None };
    (write + 1 == trace.output.len() && trace.output[write].stream == Stream::Stderr).then_some(message)
}
