//! Each reason that "why" gives is true of the trace's steps, and each chain is short and names a rule.

use std::{collections::HashSet, env, mem::discriminant};

use hexloop_tests::run_recorded;
use hexloop_trace::{
    Detail, Event, Micros, MicrotaskKind, ModuleKind, NodeVersion, Phase, Program, Queue, Reason, ReasonKind as Kind,
    Role, Stage, StepId, TaskId, Trace, TurnReason, Why,
};
use hexloop_words::{Language, Words};

use crate::{Tally, programs::SUBJECTS};

const LONGEST_CHAIN: usize = 12;
/// Each write is paired with this many of those before it.
const REACH: usize = 3;
/// The number of variants of `ReasonKind`. The judge must meet each at least once.
const KINDS: usize = 36;

struct Facts<'a> {
    trace: &'a Trace,
    why: &'a Why,
}

impl Facts<'_> {
    fn is_true(&self, reason: &Reason) -> bool {
        let Self { trace, why } = *self;
        let task = |id: TaskId| trace.task(id);
        match reason.kind {
            Kind::SameCallback { task } => self.printers() == [Some(task); 2],
            Kind::Origin { write, task } => trace.output[write].task == Some(task),
            Kind::SameParent { parent, first, second } => {
                self.printers() == [Some(first), Some(second)]
                    && [first, second].iter().all(|&child| task(child).parent == Some(parent))
            }
            Kind::WrittenByNode { write } => trace.output[write].task.is_none() && !trace.truncated,
            Kind::Unrecorded { write } => trace.output[write].step.is_none() && trace.truncated,
            Kind::Descends { task, from, links } => trace.lineage(task).nth(links as usize) == Some(from),
            Kind::NotQueuedYet { first, second } => task(second).queued > self.start(first),
            Kind::RunsToCompletion { first, second } => {
                let follows_from = self.descends(second, first) || task(first).role == Role::Script;
                follows_from && task(first).ended < task(second).started
            }
            Kind::QueuedFirst { first, second } => {
                task(first).queued < task(second).queued
                    && task(first).delay_ms() == task(second).delay_ms()
                    && self.overtook(first, second, [task(first).queue; 2])
            }
            Kind::AndSoOn { rounds } => {
                let forebears = self.printers().into_iter().flatten().flat_map(|it| trace.lineage(it).skip(1));
                rounds > 1 && forebears.count() > rounds as usize
            }
            Kind::TicksFirst { first, second } => self.overtook(first, second, [Queue::Tick, Queue::Microtask]),
            Kind::MicrotasksFinishFirst { first, second } => {
                self.overtook(first, second, [Queue::Microtask, Queue::Tick])
            }
            Kind::ModuleInMicrotask { first, second } => {
                trace.module == ModuleKind::Module && self.overtook(first, second, [Queue::Microtask, Queue::Tick])
            }
            Kind::Hops { task: last, hops, hidden } => {
                let chain: Vec<_> = trace.lineage(last).take(hops as usize).map(task).collect();
                chain.len() == hops as usize
                    && chain.iter().all(|hop| hop.queue == Queue::Microtask)
                    && chain[1..].iter().filter(|hop| hop.callback.is_none()).count() == hidden as usize
            }
            Kind::FewerHops { first, second } => {
                let [early, late] = [first, second].map(|it| self.hops_said(it));
                early.is_some() && early < late && self.start(first) < self.start(second)
            }
            Kind::EqualHops { hops } => {
                let counts_as_many = |it: &&Reason| matches!(it.kind, Kind::Hops { hops: said, .. } if said == hops);
                why.reasons.iter().filter(counts_as_many).count() >= 2
            }
            Kind::PromiseAdopted { task: hop } => {
                task(hop).detail == Detail::Microtask(MicrotaskKind::Thenable) && self.leads_to_a_write(hop)
            }
            Kind::AwaitWraps { task: hop } => {
                trace.node == NodeVersion::V10
                    && task(hop).detail == Detail::Microtask(MicrotaskKind::Await)
                    && self.leads_to_a_write(hop)
            }
            Kind::DrainBeforeLoop { first, after, second } => {
                let no_turn_between = self.loop_callbacks_between(after, first).next().is_none();
                self.start(after) <= self.start(first)
                    && self.start(first) < self.start(second)
                    && !task(second).queue.is_drained()
                    && no_turn_between
            }
            Kind::BatchBeforeDrain { first, second } => {
                trace.node == NodeVersion::V10
                    && matches!(task(first).queue, Queue::Timers | Queue::Check)
                    && task(second).queue.is_drained()
                    && task(second).waits_at(self.start(first))
            }
            Kind::DrainPostponed { first, second } => {
                let since_queuer_started = self.start(task(second).parent.unwrap_or(0))..self.start(first);
                task(second).waits_at(self.start(first))
                    && since_queuer_started.into_iter().any(|id| matches!(trace.step(id).event, Event::Uncaught { .. }))
            }
            Kind::RejectionsAfterDrain { first, second } => {
                let report = [second, first].into_iter().find(|&it| task(it).role == Role::RejectionReport);
                let nothing_waits = |step| !trace.tasks.iter().any(|it| it.queue.is_drained() && it.waits_at(step));
                self.start(first) < self.start(second) && report.is_some_and(|it| nothing_waits(self.start(it)))
            }
            Kind::PhaseOrder { from, first, second } => {
                let start = if let Stage::Loop(phase) = from { phase as usize } else { 0 };
                let distance = |phase: Phase| (phase as usize + Phase::ALL.len() - start) % Phase::ALL.len();
                let is_extra_turn = from == Stage::Loop(Phase::Poll) && first == Phase::Pending;
                let comes_first = distance(first) < distance(second) || from == Stage::Loop(second) || is_extra_turn;
                comes_first && trace.step(reason.step.unwrap()).stage == Stage::Loop(first)
            }
            Kind::TimerWasDue { task: timer } => {
                task(timer).due().is_some_and(|due| due <= trace.step(self.start(timer)).at)
            }
            Kind::TimerNotDue { first, second, remaining } => {
                let looked = self.last_entry(Phase::Timers, self.start(first)).unwrap();
                remaining > 0
                    && task(second).waits_at(looked)
                    && task(second).due() == Some(trace.step(looked).at + remaining)
            }
            Kind::IoNotReady { first, second } => {
                let looked = self.last_entry(Phase::Poll, self.start(first)).unwrap();
                task(second).waits_at(looked) && self.ready_time(second) >= trace.step(looked).at
            }
            Kind::PortTurnEnded { first, second } => {
                let looked = self.last_entry(Phase::Poll, self.start(first)).unwrap();
                task(second).waits_at(looked)
                    && task(second).detail == Detail::Event { name: "message".to_owned() }
                    && self.last_entry(Phase::Poll, self.start(second)) > Some(looked)
            }
            Kind::MissedBatch { second, phase } => {
                trace.step(task(second).queued).stage == Stage::Loop(phase)
                    && self.last_entry(phase, self.start(second)) > Some(task(second).queued)
            }
            Kind::DueSooner { first, second, by } => task(first).due().map(|due| due + by) == task(second).due(),
            Kind::ListRunsWhole { first, second } => {
                let list_is_older = trace.tasks.iter().any(|other| {
                    other.delay_ms() == task(first).delay_ms()
                        && other.queued < task(first).queued
                        && other.due() <= task(second).due()
                });
                task(first).due() > task(second).due() && list_is_older
            }
            Kind::FinishedFirst { first, second } => {
                self.overtook(first, second, [Queue::Poll; 2]) && self.ready_time(first) <= self.ready_time(second)
            }
            Kind::ServedFirst { first, second } => {
                let is_as_said = match task(first).turn.map(|turn| turn.reason) {
                    Some(TurnReason::JobFinished) => task(first).job().is_some() && task(second).job().is_none(),
                    Some(TurnReason::PortServed | TurnReason::SameEvent | TurnReason::IoReady) => {
                        task(first).job().is_none()
                    }
                    _ => false,
                };
                is_as_said && self.overtook(first, second, [Queue::Poll; 2])
            }
            Kind::WaitedForThread { task: job, micros } => {
                let (_, taken) = task(job).job().and_then(|it| it.taken).unwrap();
                let freed_a_thread = trace.tasks.iter().any(|it| it.job().is_some_and(|it| it.finished == Some(taken)));
                taken == trace.step(task(job).queued).at + micros && freed_a_thread
            }
            Kind::LastClosedFirst { first, second } => {
                task(first).queued > task(second).queued && self.overtook(first, second, [Queue::Close; 2])
            }
            Kind::ExitComesLast { second } => match task(second).role {
                Role::Exit => {
                    let mut of_loop = trace.tasks.iter().filter(|it| it.queue.phase().is_some());
                    of_loop.all(|it| it.started < task(second).started)
                }
                Role::BeforeExit => trace.holds_at(self.start(second)).next().is_none(),
                _ => false,
            },
            // These programs have one thread.
            Kind::PrintedByThread { .. }
            | Kind::WrittenByParent { .. }
            | Kind::AfterMessage { .. }
            | Kind::SideBySide => false,
            Kind::DidNotHoldLoop { first, second } => {
                task(first).role == Role::BeforeExit && task(second).waits_at(self.start(first))
            }
            Kind::Browser { .. } => trace.ran_in_browser(),
        }
    }

    fn start(&self, task: TaskId) -> StepId {
        self.trace.task(task).started.unwrap_or(StepId::MAX)
    }

    fn printers(&self) -> [Option<TaskId>; 2] {
        [self.why.first, self.why.second].map(|write| self.trace.output[write].task)
    }

    fn descends(&self, task: TaskId, from: TaskId) -> bool {
        self.trace.lineage(task).any(|forebear| forebear == from)
    }

    fn leads_to_a_write(&self, task: TaskId) -> bool {
        self.printers().into_iter().flatten().any(|printer| self.descends(printer, task))
    }

    /// Whether `first` started while `second` was waiting, in these queues.
    fn overtook(&self, first: TaskId, second: TaskId, queues: [Queue; 2]) -> bool {
        [first, second].map(|task| self.trace.task(task).queue) == queues
            && self.trace.task(second).waits_at(self.start(first))
    }

    fn loop_callbacks_between(&self, early: TaskId, late: TaskId) -> impl Iterator<Item = TaskId> {
        (self.start(early) + 1..self.start(late)).filter_map(|step| match self.trace.step(step).event {
            Event::Started(task) if self.trace.task(task).queue.phase().is_some() => Some(task),
            _ => None,
        })
    }

    fn hops_said(&self, about: TaskId) -> Option<u32> {
        self.why.reasons.iter().find_map(|reason| match reason.kind {
            Kind::Hops { task, hops, .. } if task == about => Some(hops),
            _ => None,
        })
    }

    fn last_entry(&self, phase: Phase, before: StepId) -> Option<StepId> {
        (0..before.min(self.trace.last_step())).rfind(|&id| {
            self.trace.step(id).event == Event::StageEntered && self.trace.step(id).stage == Stage::Loop(phase)
        })
    }

    /// When a callback of poll became ready.
    fn ready_time(&self, task: TaskId) -> Micros {
        let task = self.trace.task(task);
        match &task.detail {
            Detail::Job(job) => job.finished.unwrap_or(Micros::MAX),
            Detail::Response { arrives, .. } => arrives.unwrap_or(Micros::MAX),
            _ => self.trace.step(task.queued).at,
        }
    }
}

/// Whether the reason only says where a write comes from, or counts links, and so puts nothing first.
fn is_preamble(kind: &Kind) -> bool {
    matches!(kind, Kind::Origin { .. } | Kind::SameParent { .. } | Kind::Descends { .. } | Kind::Hops { .. })
}

fn judge(name: &str, trace: &Trace, why: &Why, tally: &mut Tally) {
    let about = |fault: &str| format!("{name}: {} {fault}", Words::default().why_title(trace, why));
    assert!(!why.reasons.iter().all(|reason| is_preamble(&reason.kind)), "{}", about("names no rule"));
    assert!(why.reasons.len() <= LONGEST_CHAIN, "{}", about("is too long"));
    for reason in &why.reasons {
        assert!(trace.truncated || reason.step.is_some(), "{}", about("lacks a step"));
        let sentences = Language::ALL.map(|language| Words::new(language).reason(trace, reason));
        tally.check(Facts { trace, why }.is_true(reason), || about(&format!("{:?}: {}", reason.kind, sentences[0])));
    }
}

/// Runs with the kinds of reason that no recorded case has.
fn rare_runs() -> Vec<Trace> {
    let mut truncated = Program::from_source("console.log(1); setImmediate(() => console.log(2));");
    truncated.settings.limits.trace_steps = 6;
    let unrefed = Program::from_source(
        "setImmediate(() => console.log(2)).unref();
        process.once('beforeExit', () => { console.log(1); setImmediate(() => {}); });",
    );
    vec![run_recorded(&truncated), run_recorded(&unrefed)]
}

#[test]
fn every_reason_is_true_and_every_chain_names_a_rule() {
    let rare = rare_runs();
    let runs = SUBJECTS.iter().map(|subject| (subject.name.as_str(), &subject.trace));
    let mut tally = Tally::default();
    let mut kinds = HashSet::new();
    for (name, trace) in runs.chain(rare.iter().map(|trace| ("a rare run", trace))) {
        for second in 0..trace.output.len().min(200) {
            for first in second.saturating_sub(REACH)..second {
                let why = trace.why(first, second).unwrap();
                judge(name, trace, &why, &mut tally);
                kinds.extend(why.reasons.iter().map(|reason| discriminant(&reason.kind)));
            }
        }
    }
    tally.assert_all_true("reasons");
    if env::var_os("HEXLOOP_CASES").is_none() {
        assert_eq!(kinds.len(), KINDS, "a kind of reason was never checked");
    }
}

#[test]
fn a_reason_with_its_two_callbacks_exchanged_is_caught() {
    let trace = run_recorded(&Program::from_source(
        "queueMicrotask(() => console.log(2)); process.nextTick(() => console.log(1));",
    ));
    let mut why = trace.why(0, 1).unwrap();
    let Kind::TicksFirst { first, second } = &mut why.reasons.last_mut().unwrap().kind else { panic!("{why:?}") };
    std::mem::swap(first, second);
    let mut tally = Tally::default();
    judge("exchanged", &trace, &why, &mut tally);
    assert_eq!(tally.faults.len(), 1);
}
