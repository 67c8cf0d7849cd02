//! The rules of a drain: ticks, microtasks and rejections.

use crate::analysis::why::{
    ReasonKind,
    chain::{Chain, Pair},
};
use crate::{Detail, MicrotaskKind, ModuleKind, Queue, SkippedDrain, TaskId};

impl Chain<'_> {
    /// At least one of the two is part of a drain, and they are not both microtasks.
    pub fn order_in_drain(&mut self, (first, second): Pair) -> Option<Pair> {
        if !self.is_in_drain(second) {
            return self.drain_before_loop((first, second));
        }
        if self.task(second).queue == Queue::Process && !self.is_in_drain(first) {
            return self.callback_before_report((first, second));
        }
        let kind = match (self.task(first).queue, self.task(second).queue) {
            (Queue::Tick, Queue::Tick) => return self.queued_first((first, second)),
            (Queue::Process, Queue::Process) => ReasonKind::NotQueuedYet { first, second },
            (Queue::Tick, Queue::Microtask) => ReasonKind::TicksFirst { first, second },
            (Queue::Microtask, Queue::Tick) if self.is_queued_by_module(second) => {
                ReasonKind::ModuleInMicrotask { first, second }
            }
            (Queue::Microtask, Queue::Tick) => ReasonKind::MicrotasksFinishFirst { first, second },
            (_, Queue::Process) | (Queue::Process, _) if self.is_in_drain(first) => {
                ReasonKind::RejectionsAfterDrain { first, second }
            }
            _ if self.task(second).queued > self.start(first) => ReasonKind::NotQueuedYet { first, second },
            _ => match self.task(first).turn.and_then(|turn| turn.skipped_drain) {
                Some(SkippedDrain::Batch) => ReasonKind::BatchBeforeDrain { first, second },
                Some(SkippedDrain::Exception) => ReasonKind::DrainPostponed { first, second },
                // The earliest trace files have no turns.
                None if self.may_share_drains() => ReasonKind::BatchBeforeDrain { first, second },
                None => ReasonKind::DrainPostponed { first, second },
            },
        };
        let is_report = [first, second].iter().any(|&task| self.task(task).queue == Queue::Process);
        if self.may_share_drains() || is_report || !self.is_in_drain(first) {
            self.require_one_drain((first, second));
        }
        self.at_start(first, kind);
        None
    }

    /// No task queues the report of unhandled rejections: it ends the drain of the last callback to run before it.
    fn callback_before_report(&mut self, (first, report): Pair) -> Option<Pair> {
        let last = self.callback_before(report).unwrap_or(first);
        self.at_start(report, ReasonKind::RejectionsAfterDrain { first: last, second: report });
        if self.task(first).queue == Queue::Script {
            return None;
        }
        if self.may_share_drains() {
            self.depends_on_timing();
        }
        self.depends_on_promises();
        if last == first { None } else { self.round((first, last), true) }
    }

    fn drain_before_loop(&mut self, (first, second): Pair) -> Option<Pair> {
        let after = self.root(first);
        if self.is_in_drain(after) {
            // It was queued outside any callback, as by a listener of uncaught exceptions.
            self.depends_on_timing();
        }
        // Where a batch shares one drain, that follows the batch's last callback, whichever queued `first`.
        let last = self.callback_before(first).filter(|_| !self.is_in_drain(after)).unwrap_or(after);
        self.at_start(first, ReasonKind::DrainBeforeLoop { first, after: last, second });
        if self.may_share_drains()
            && self.task(after).queue == Queue::Timers
            && self.task(second).queue == Queue::Timers
        {
            self.depends_on_timing();
        }
        // Nothing is left to explain where `second` was queued by that callback or its drain.
        (self.task(second).queued < self.start(after)).then_some((after, second))
    }

    /// `rival` is the hop of `second`'s chain that was waiting when `first` started.
    pub fn order_microtasks(&mut self, first: TaskId, rival: TaskId, second: TaskId) -> Option<Pair> {
        let mut way: Vec<_> = self.trace.lineage(second).take_while(|&task| task != rival).collect();
        let mut last_hop = rival;
        while let Some(hop) = way.pop_if(|task| self.task(*task).queue == Queue::Microtask) {
            last_hop = hop;
        }
        self.descends(second, last_hop, way.len());
        if self.may_share_drains() {
            self.require_one_drain((first, rival));
        }

        // Hops that both chains share say nothing about their order.
        let [mut early, mut late] = [first, last_hop].map(|task| self.hops(task));
        while early.len() > 1 && late.len() > 1 && early.last() == late.last() {
            early.pop();
            late.pop();
        }
        if early.len() >= late.len() && (late.len() == 1 || early.len() > late.len()) {
            return self.queued_first((first, rival));
        }
        self.count_hops(&early);
        self.count_hops(&late);
        if early.len() < late.len() {
            self.explain_hidden_hops(&late);
            self.at_start(first, ReasonKind::FewerHops { first, second: last_hop });
            return None;
        }
        self.at_start(first, ReasonKind::EqualHops { hops: early.len() as u32 });
        self.queued_first((early[early.len() - 1], late[late.len() - 1]))
    }

    /// A microtask and the unbroken line of microtasks that led to it, the latest first.
    fn hops(&self, task: TaskId) -> Vec<TaskId> {
        let is_hop = |hop: TaskId| self.task(hop).queue == Queue::Microtask && !self.trace.is_top_level(hop);
        self.trace.lineage(task).take_while(|&hop| hop == task || is_hop(hop)).collect()
    }

    fn count_hops(&mut self, hops: &[TaskId]) {
        let hidden = hops[1..].iter().filter(|&&hop| self.task(hop).callback.is_none()).count() as u32;
        self.at_queueing(hops[0], ReasonKind::Hops { task: hops[0], hops: hops.len() as u32, hidden });
    }

    fn explain_hidden_hops(&mut self, hops: &[TaskId]) {
        let find = |kind| hops.iter().copied().find(|&hop| self.task(hop).detail == Detail::Microtask(kind));
        let (shown_by, kind) = match (find(MicrotaskKind::Thenable), find(MicrotaskKind::Await)) {
            (Some(hop), Some(task)) if self.trace.node.rules().await_wraps_promise => {
                (hop, ReasonKind::AwaitWraps { task })
            }
            (Some(task), _) if self.task(task).callback.is_none() => (task, ReasonKind::PromiseAdopted { task }),
            _ => return,
        };
        self.at_start(shown_by, kind);
    }

    fn is_queued_by_module(&self, task: TaskId) -> bool {
        self.trace.module == ModuleKind::Module && self.task(task).parent.is_some_and(|it| self.trace.is_top_level(it))
    }

    /// Whether several callbacks can share one drain in some run, though they may not have in this one.
    fn may_share_drains(&self) -> bool {
        !self.trace.node.rules().drains_after_each_callback
    }

    /// Which callbacks share a drain can depend on timing, so two tasks are safe only with one root.
    fn require_one_drain(&mut self, (first, second): Pair) {
        if self.root(first) != self.root(second) {
            self.depends_on_timing();
        }
    }
}
