//! Whether timing has any say in what the loop does next, however long anything takes.
//!
//! The search tries delays only within its slack, so it cannot show that an order holds for every timing. This can,
//! for the part of a run before its first possible race. Where it cannot tell, it answers that timing has a say.

use super::{EventLoop, Position};
use crate::Op;

impl EventLoop {
    pub(crate) fn timing_can_change_reply(&self, op: Op) -> bool {
        match op {
            Op::ReadClock { .. } => true,
            Op::FinishedJobs => self.pool.is_busy(),
            // Whether a task of the engine makes up for the abandoned drain is a race.
            Op::Threw => true,
            Op::ThreadsReached(_) | Op::Choose { .. } => true,
            _ => false,
        }
    }

    pub(crate) fn timing_can_change_next(&self) -> bool {
        !(self.drains_next() || self.serves_ready_callback_next() || self.waits_for_one_thing_at_most())
    }

    fn drains_next(&self) -> bool {
        let follows_callback = match self.position {
            Position::Timers(_) => self.rules.drains_after_each_callback,
            // In a batch with no drains, the next immediate is just as certain.
            Position::Check(_) => true,
            _ => self.drain_first,
        };
        self.undrained && follows_callback
    }

    /// Whether the loop reaches a callback that is always ready before it next looks at timers or I/O.
    fn serves_ready_callback_next(&self) -> bool {
        let after_poll = !self.immediates.is_empty()
            || !self.closing.is_empty()
            || (self.rules.pending_after_poll && !self.pending.is_empty());
        match self.position {
            Position::Timers(_) => {
                let may_repeat = self.rules.timers_phase_repeats && self.timers.len() > 1;
                !may_repeat
                    && !self.phase_may_have_more_timers()
                    && self.waiting_io() == 0
                    && self.has_work_without_poll()
            }
            Position::Poll { waited: true } => self.poller.is_serving_event() || after_poll,
            Position::Pending { pass: 1.., .. } => after_poll,
            Position::Check(_) => self.immediates.next_in_batch().is_some() || !self.closing.is_empty(),
            Position::Close { last: Some(last) } => self.closing.range(..=last).next().is_some(),
            _ => false,
        }
    }

    /// Whether nothing waits for the clock or for I/O, or one such thing is all that there is to wait for.
    fn waits_for_one_thing_at_most(&self) -> bool {
        let others_wait = !self.immediates.is_empty() || self.has_work_without_poll() || self.poller.has_messages();
        let in_timers_phase = matches!(self.position, Position::Timers(_));
        match (self.timers.len(), self.waiting_io()) {
            // Whether what is unref'd gets a last turn depends on which timers phase ran the last timer.
            (0, 0) => !(others_wait && in_timers_phase && !self.is_alive()),
            _ if others_wait || !self.is_alive() => false,
            // With no drain after each timer, it matters which timers share a phase.
            (_, 0) => self.timers.oldest_is_always_first() && !(self.undrained && self.phase_may_have_more_timers()),
            (0, 1) => true,
            _ => false,
        }
    }

    fn phase_may_have_more_timers(&self) -> bool {
        let Position::Timers(phase) = self.position else { return false };
        self.timers.oldest().is_some_and(|timer| phase.began_with(timer))
    }

    fn waiting_io(&self) -> usize {
        self.pool.jobs() + self.poller.events()
    }
}
