//! Why one write comes before another, and whether timing can swap them.

mod browser;
mod chain;
mod node;
mod threads;
mod values;

use super::writes;
use crate::{Exploration, Micros, Phase, SearchLimit, Stage, StepId, TaskId, Trace};
pub use browser::BrowserRule;
pub use values::LateRead;

/// The answer for two writes. `first` and `second` index [`Trace::output`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Why {
    pub first: usize,
    pub second: usize,
    pub reasons: Vec<Reason>,
    pub firmness: Firmness,
}

/// How much of an order follows from rules alone, given that the program queues the same callbacks in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Firmness {
    /// A link of the chain depends on what was ready when.
    Timing,
    /// Rules decide it, provided that the same callbacks settle the same promises in every run.
    RulesAndPromises,
    Rules,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub kind: ReasonKind,
    /// The step that shows it. None for what happened after recording ended.
    pub step: Option<StepId>,
}

/// One link of a chain. `first` ran before `second`, and `write` indexes [`Trace::output`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReasonKind {
    // Where the writes come from
    /// One callback makes both writes, and nothing can interrupt it.
    SameCallback {
        task: TaskId,
    },
    /// The task that makes a write, and who queued it.
    Origin {
        write: usize,
        task: TaskId,
    },
    /// One callback queued the tasks of both writes.
    SameParent {
        parent: TaskId,
        first: TaskId,
        second: TaskId,
    },
    /// Node made this write itself, outside any callback.
    WrittenByNode {
        write: usize,
    },
    /// The write came after recording ended, so only its queue is known.
    Unrecorded {
        write: usize,
    },
    /// `task` is queued at the end of a chain of `links` tasks that starts with `from`.
    Descends {
        task: TaskId,
        from: TaskId,
        links: u32,
    },
    /// `second` had not been queued when `first` started.
    NotQueuedYet {
        first: TaskId,
        second: TaskId,
    },
    /// `second` comes from work that `first` queued, which waits for `first` to end.
    RunsToCompletion {
        first: TaskId,
        second: TaskId,
    },

    // One queue
    /// They share a first-in, first-out queue, and `first` joined it first.
    QueuedFirst {
        first: TaskId,
        second: TaskId,
    },
    /// The same reasoning repeats for this many earlier pairs of callbacks.
    AndSoOn {
        rounds: u32,
    },

    // Ticks and microtasks
    TicksFirst {
        first: TaskId,
        second: TaskId,
    },
    /// The microtask queue is emptied before a tick queued from inside it.
    MicrotasksFinishFirst {
        first: TaskId,
        second: TaskId,
    },
    /// An ES module's body is itself in a microtask, so its promises beat its ticks.
    ModuleInMicrotask {
        first: TaskId,
        second: TaskId,
    },
    /// `task` is microtask number `hops` of its chain, of which `hidden` enter none of the user's code.
    Hops {
        task: TaskId,
        hops: u32,
        hidden: u32,
    },
    /// Each hop goes to the back of the queue, so the shorter chain ends first.
    FewerHops {
        first: TaskId,
        second: TaskId,
    },
    /// Chains of one length keep the order of their first hops.
    EqualHops {
        hops: u32,
    },
    /// Resolving a promise with a promise costs two more hops. `task` is the first of them.
    PromiseAdopted {
        task: TaskId,
    },
    /// In this version, `await` takes three hops.
    AwaitWraps {
        task: TaskId,
    },
    /// `first` belongs to the drain after `after`, which ends before the loop runs `second`.
    DrainBeforeLoop {
        first: TaskId,
        after: TaskId,
        second: TaskId,
    },
    /// In this version, a batch of timers or immediates runs whole before a drain.
    BatchBeforeDrain {
        first: TaskId,
        second: TaskId,
    },
    /// An exception put the drain off.
    DrainPostponed {
        first: TaskId,
        second: TaskId,
    },
    /// Rejections are reported once both queues are empty.
    RejectionsAfterDrain {
        first: TaskId,
        second: TaskId,
    },

    // The loop
    /// From `from`, the loop reaches the phase of `first` before that of `second`.
    PhaseOrder {
        from: Stage,
        first: Phase,
        second: Phase,
    },
    /// The timer was due when a timers phase began, which gave it its turn.
    TimerWasDue {
        task: TaskId,
    },
    /// The timer had this long to go when the loop last looked, before `first`.
    TimerNotDue {
        first: TaskId,
        second: TaskId,
        remaining: Micros,
    },
    /// The I/O was not ready when poll last looked, before `first`.
    IoNotReady {
        first: TaskId,
        second: TaskId,
    },
    /// `second` was ready, but its port's turn in poll had ended, by a throw or at the limit on messages.
    PortTurnEnded {
        first: TaskId,
        second: TaskId,
    },
    /// `second` was queued during its own phase, which had already taken its batch.
    MissedBatch {
        second: TaskId,
        phase: Phase,
    },
    DueSooner {
        first: TaskId,
        second: TaskId,
        by: Micros,
    },
    /// `first` was due no sooner, but its list of timers came first and ran whole.
    ListRunsWhole {
        first: TaskId,
        second: TaskId,
    },
    /// Poll delivers I/O in the order in which it finished.
    FinishedFirst {
        first: TaskId,
        second: TaskId,
    },
    /// Poll found both ready, and has an order of its own for them. The [`Turn`](crate::Turn) of `first` says which.
    ServedFirst {
        first: TaskId,
        second: TaskId,
    },
    WaitedForThread {
        task: TaskId,
        micros: Micros,
    },
    /// The close phase starts with the handle closed last.
    LastClosedFirst {
        first: TaskId,
        second: TaskId,
    },
    /// `beforeExit` and `exit` come once the loop has nothing left.
    ExitComesLast {
        second: TaskId,
    },
    /// `second` did not keep the loop alive, so the process event came first.
    DidNotHoldLoop {
        first: TaskId,
        second: TaskId,
    },

    // A browser's loop
    Browser {
        rule: BrowserRule,
        first: TaskId,
        second: TaskId,
    },

    // Threads
    /// The code of this thread printed a write.
    PrintedByThread {
        write: usize,
        thread: crate::ThreadId,
    },
    /// That thread only handed the text to another, whose loop wrote it later.
    WrittenByParent {
        write: usize,
    },
    /// `task` takes something that `thread` sent after it had made the first write.
    AfterMessage {
        task: TaskId,
        thread: crate::ThreadId,
    },
    /// The writes come from loops that run side by side.
    SideBySide,
}

/// Whether timing can swap two writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    /// It can. `outcome` indexes [`Exploration::outcomes`].
    Possible { outcome: usize },
    /// No timing can: the first write is made before timing has any say in the run.
    FixedByRule,
    /// Rules fix the order of the two callbacks. But a race or a clock reading came earlier, so in another run the
    /// program may queue them differently. `slack_ms` is that of a complete search, in which it never did.
    FixedOnThisPath { slack_ms: Option<u32> },
    /// A caveat of the run keeps anything from being called certain.
    Withheld(SearchLimit),
    /// A complete search found no run that swaps them.
    NotWithinSlack { slack_ms: u32 },
    /// There has been no search, or it stopped early.
    Unknown,
}

impl Trace {
    /// Explains the order of two writes, given in either order. None unless they are two different writes.
    pub fn why(&self, a: usize, b: usize) -> Option<Why> {
        let (first, second) = (a.min(b), a.max(b));
        (first != second && second < self.output.len()).then(|| threads::explain(self, first, second))
    }
}

impl Why {
    /// The reasons in the order in which to tell them: the rule that decides, and then how it comes to apply.
    pub fn deciding_first(&self) -> Vec<&Reason> {
        use ReasonKind as Kind;
        let sets_scene = |reason: &Reason| {
            matches!(
                reason.kind,
                Kind::Origin { .. }
                    | Kind::SameParent { .. }
                    | Kind::WrittenByNode { .. }
                    | Kind::Unrecorded { .. }
                    | Kind::Descends { .. }
                    | Kind::Hops { .. }
                    | Kind::TimerWasDue { .. }
                    | Kind::AndSoOn { .. }
                    | Kind::PrintedByThread { .. }
            )
        };
        let mut reasons: Vec<_> = self.reasons.iter().collect();
        if let Some(deciding) = reasons.iter().position(|reason| !sets_scene(reason)) {
            reasons[..=deciding].rotate_right(1);
        }
        reasons
    }

    pub fn swap(&self, trace: &Trace, exploration: Option<&Exploration>) -> Swap {
        if let Some(outcome) = exploration.and_then(|found| self.swapping_outcome(trace, found)) {
            return Swap::Possible { outcome };
        }
        let slack_ms = exploration.filter(|found| found.complete).map(|found| found.slack_ms);
        if let Some(limit) = SearchLimit::of(&trace.caveats()) {
            // The rules are those for this run's delays, so only a search can speak for other values and other threads.
            let covering = exploration.filter(|found| match limit {
                SearchLimit::RandomValues => found.covers_random_values(),
                SearchLimit::Threads => found.complete,
                _ => false,
            });
            return covering.map_or(Swap::Withheld(limit), |found| Swap::NotWithinSlack { slack_ms: found.slack_ms });
        }
        if self.first < trace.fixed_writes {
            return Swap::FixedByRule;
        }
        match (self.firmness, slack_ms) {
            (Firmness::Rules, _) => Swap::FixedOnThisPath { slack_ms },
            (_, Some(slack_ms)) => Swap::NotWithinSlack { slack_ms },
            (_, None) => Swap::Unknown,
        }
    }

    fn swapping_outcome(&self, trace: &Trace, exploration: &Exploration) -> Option<usize> {
        let (own, outcomes) = exploration.lines(trace);
        outcomes.iter().position(|other| {
            let place = |write| writes::counterpart(&own, write, other);
            place(self.first).zip(place(self.second)).is_some_and(|(first, second)| first > second)
        })
    }
}
