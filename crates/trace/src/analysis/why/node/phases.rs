//! Why the loop ran one callback before another, and whether it would in every run.
//!
//! The rule that applied comes from the loop itself, as each task's [`Turn`](crate::Turn).

use crate::analysis::why::{
    ReasonKind,
    chain::{Chain, Pair},
};
use crate::{Detail, Event, Micros, Phase, Queue, Role, Stage, StepId, Task, TaskId, TurnReason};

/// A shorter wait for a pool thread is not worth a mention.
const THREAD_WAIT_MICROS: Micros = 200;

impl Chain<'_> {
    /// Neither of the two is part of a drain.
    pub fn order_in_loop(&mut self, pair @ (first, second): Pair) -> Option<Pair> {
        let (early, late) = (self.task(first), self.task(second));
        match (early.queue.phase(), late.queue.phase()) {
            _ if late.queue == Queue::Process => {
                // An unref'd callback may or may not get its turn, but it never comes after `exit`.
                if late.role != Role::Exit {
                    self.depends_on_timing_unless_held(first);
                }
                self.at_start(second, ReasonKind::ExitComesLast { second });
            }
            _ if early.queue == Queue::Script => self.at_start(first, ReasonKind::RunsToCompletion { first, second }),
            _ if late.queued > self.start(first) => self.by_timing(first, ReasonKind::NotQueuedYet { first, second }),
            (Some(a), Some(b)) if a == b => return self.order_in_phase(pair, a),
            (Some(a), Some(b)) => return self.order_phases(pair, a, b),
            _ => self.by_timing(first, ReasonKind::DidNotHoldLoop { first, second }),
        }
        None
    }

    /// Both were waiting for the same phase.
    fn order_in_phase(&mut self, pair @ (first, second): Pair, phase: Phase) -> Option<Pair> {
        match self.reason(first) {
            Some(TurnReason::Oldest | TurnReason::OldestAfterPoll) => return self.queued_first(pair),
            Some(TurnReason::TimerDue) => return self.order_timers(pair),
            Some(TurnReason::Newest) => self.order_newest_first(pair, phase),
            Some(TurnReason::JobFinished | TurnReason::IoReady | TurnReason::SameEvent | TurnReason::PortServed) => {
                self.order_io(pair);
            }
            _ => self.by_timing(first, ReasonKind::ServedFirst { first, second }),
        }
        None
    }

    fn order_newest_first(&mut self, (first, second): Pair, phase: Phase) {
        if self.task(first).queued < self.task(second).queued {
            return self.by_timing(first, ReasonKind::MissedBatch { second, phase });
        }
        if self.task(first).parent != self.task(second).parent {
            self.depends_on_timing();
        }
        self.at_start(first, ReasonKind::LastClosedFirst { first, second });
    }

    fn by_timing(&mut self, task: TaskId, kind: ReasonKind) {
        self.depends_on_timing();
        self.at_start(task, kind);
    }

    fn depends_on_timing_unless_held(&mut self, task: TaskId) {
        let task = self.task(task);
        let before = task.started.unwrap_or(task.queued).saturating_sub(1);
        if task.queue != Queue::Script && !self.trace.holds_at(before).any(|hold| hold.site == task.origin) {
            self.depends_on_timing();
        }
    }

    fn order_timers(&mut self, pair @ (first, second): Pair) -> Option<Pair> {
        let (early, late) = (self.task(first), self.task(second));
        if early.delay_ms() == late.delay_ms() {
            return self.queued_first(pair);
        }
        let Some(by) = late.due().zip(early.due()).and_then(|(late, early)| late.checked_sub(early)) else {
            self.by_timing(first, ReasonKind::ListRunsWhole { first, second });
            return None;
        };
        self.at_start(first, ReasonKind::DueSooner { first, second, by });

        // A shorter timer that is set first always wins, unless the longer one is carried along by an older timer of
        // its list, or counts from an earlier start as an interval's beat does.
        let is_older = |other: &Task| other.delay_ms() == late.delay_ms() && other.queued < early.queued;
        let in_order = early.delay_ms() < late.delay_ms() && early.queued < late.queued;
        if !in_order || early.parent != late.parent || self.trace.tasks.iter().any(is_older) {
            self.depends_on_timing();
        }
        None
    }

    fn order_io(&mut self, (first, second): Pair) {
        self.mention_wait_for_thread(second);
        if self.ready_time(first) <= self.ready_time(second) {
            self.by_timing(first, ReasonKind::FinishedFirst { first, second });
        } else {
            self.by_timing(first, ReasonKind::ServedFirst { first, second });
        }
    }

    /// When I/O became ready to be served.
    fn ready_time(&self, task: TaskId) -> Micros {
        let task = self.task(task);
        match &task.detail {
            Detail::Job(job) => job.finished.unwrap_or(Micros::MAX),
            Detail::Response { arrives, .. } => arrives.unwrap_or(Micros::MAX),
            _ => self.trace.step(task.queued).at,
        }
    }

    fn mention_wait_for_thread(&mut self, task: TaskId) {
        let micros = self.trace.wait_for_thread(task);
        if micros >= THREAD_WAIT_MICROS {
            self.at_queueing(task, ReasonKind::WaitedForThread { task, micros });
        }
    }

    fn order_phases(&mut self, pair @ (first, second): Pair, early: Phase, late: Phase) -> Option<Pair> {
        if let Some(missed) = self.last_entry(late, self.task(second).queued, self.start(first)) {
            self.missed_turn(pair, missed);
            return None;
        }
        let both_waiting = self.task(first).queued.max(self.task(second).queued);
        let from = if early == Phase::Pending {
            self.trace.step(both_waiting).stage
        } else {
            self.place_on_ring(both_waiting)
        };
        let entered = self.last_entry(early, both_waiting, self.start(first));
        if from == Stage::Loop(late) && self.trace.step(self.task(second).queued).stage == from {
            self.at_queueing(second, ReasonKind::MissedBatch { second, phase: late });
        }
        self.push(ReasonKind::PhaseOrder { from, first: early, second: late }, entered.or(self.task(first).started));
        if early == Phase::Timers {
            self.at_start(first, ReasonKind::TimerWasDue { task: first });
        }

        // Only a callback that is always ready can win by the order of phases alone. A message posted during poll can
        // still be delivered by it, and some versions can repeat the timers phase.
        let is_always_ready = matches!(early, Phase::Check | Phase::Close | Phase::Pending);
        let can_join_batch = from == Stage::Loop(late) && late == Phase::Poll && self.task(second).job().is_none();
        let [a, b] = [first, second].map(|task| self.task(task).parent.map(|parent| self.root(parent)));
        if !is_always_ready || can_join_batch || a.is_none() || a != b {
            self.depends_on_timing();
        }
        None
    }

    /// The phase of `second` came round while it waited, and did not run it.
    fn missed_turn(&mut self, (first, second): Pair, missed: StepId) {
        self.depends_on_timing();
        self.mention_wait_for_thread(second);
        let kind = match (self.task(second).due(), self.task(second).queue.phase()) {
            (Some(due), _) => {
                ReasonKind::TimerNotDue { first, second, remaining: due.saturating_sub(self.trace.step(missed).at) }
            }
            _ if self.reason(second) == Some(TurnReason::PortServed) => ReasonKind::PortTurnEnded { first, second },
            (None, Some(Phase::Poll) | None) => ReasonKind::IoNotReady { first, second },
            (None, Some(phase)) => ReasonKind::MissedBatch { second, phase },
        };
        self.push(kind, Some(missed));
    }

    /// The extra turn of the pending queue counts as the end of the poll phase before it.
    fn place_on_ring(&self, id: StepId) -> Stage {
        let step = self.trace.step(id);
        let mut running = (0..=id).rev().filter_map(|earlier| self.trace.step(earlier).task);
        let last_reason = running.find_map(|task| self.reason(task));
        if last_reason == Some(TurnReason::OldestAfterPoll) { Stage::Loop(Phase::Poll) } else { step.stage }
    }

    /// The last time that the loop entered a phase between two steps.
    fn last_entry(&self, phase: Phase, after: StepId, before: StepId) -> Option<StepId> {
        (after..before).rfind(|&id| {
            let step = self.trace.step(id);
            step.event == Event::StageEntered && step.stage == Stage::Loop(phase)
        })
    }
}
