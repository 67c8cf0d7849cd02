//! The timers phase (Node's `processTimers` and `listOnTimeout`).

use hexloop_trace::TurnReason;

use super::{EventLoop, Position};
use crate::{
    Action, Alternative, CallbackId, ChoiceKind, Chooser,
    choice::{ask, ask_if_skipped},
    clock::Millis,
};

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct TimersPhase {
    /// Whether it is the first phase since the loop started or restarted.
    pub opens_loop: bool,
    /// The phase reads the clock once.
    now: Millis,
    /// The newest timer that was waiting when the phase began. Later ones wait for the next.
    newest_timer: Option<CallbackId>,
    progress: Progress,
    /// Whether a drain comes before the next timer. After a handled throw it does not.
    drain_between: bool,
    any_expired: bool,
}

#[derive(Clone, Copy, Debug, Hash)]
enum Progress {
    BetweenLists,
    InList {
        delay: u32,
    },
    /// Node picks the next timer before the drain, which may then clear it.
    Picked {
        delay: u32,
        id: CallbackId,
    },
    /// The last drain began at `since`. `timer_read` is the latest start of a timer in it.
    Done {
        since: Millis,
        timer_read: Millis,
    },
}

impl TimersPhase {
    /// Whether a timer was set before this phase began.
    pub fn began_with(self, timer: CallbackId) -> bool {
        self.newest_timer.is_some_and(|newest| timer <= newest)
    }

    /// After a handled throw, Node enters the phase again with the same reading of the clock.
    pub fn recover(&mut self) {
        if !matches!(self.progress, Progress::Done { .. }) {
            self.progress = Progress::BetweenLists;
            self.drain_between = false;
        }
    }

    /// A timer that was already picked runs even if the drain refreshes it.
    pub fn note_timer_start(&mut self, start: Millis, new: CallbackId, replaces: Option<CallbackId>) {
        match &mut self.progress {
            Progress::Picked { id, .. } if Some(*id) == replaces => *id = new,
            Progress::Done { timer_read, .. } => *timer_read = start,
            _ => {}
        }
    }
}

impl EventLoop {
    /// Node's own work between the entry script and the loop typically takes most of a millisecond.
    pub(super) fn start_loop(&mut self, chooser: &mut dyn Chooser) -> Position {
        if !ask_if_skipped(chooser, ChoiceKind::LoopStart, self.timers.next_timer()) {
            self.clock.cross(1);
        }
        self.enter_timers(true, chooser)
    }

    pub(super) fn enter_timers(&mut self, opens_loop: bool, chooser: &mut dyn Chooser) -> Position {
        if self.timers.next_expiry().is_some() {
            let now = self.clock.millis();
            let until_due = |(due, id): (Millis, CallbackId)| {
                let ms = (due - now) as u32;
                Alternative { answer: ms, slack_ms: ms, subject: Some(id), sooner: true }
            };
            let stalls = |slack_ms: u32| {
                self.timers.falling_due(now, now + u64::from(slack_ms)).into_iter().map(until_due).collect()
            };
            let stall = ask(chooser, ChoiceKind::TimersPhase, &stalls);
            self.clock.cross(stall.into());
            self.stall(None, chooser);
        }
        Position::Timers(self.new_timers_phase(opens_loop))
    }

    fn new_timers_phase(&self, opens_loop: bool) -> TimersPhase {
        TimersPhase {
            opens_loop,
            now: self.clock.millis(),
            newest_timer: self.timers.newest(),
            progress: Progress::BetweenLists,
            drain_between: false,
            any_expired: false,
        }
    }

    pub(super) fn continue_timers(&mut self, mut phase: TimersPhase, chooser: &mut dyn Chooser) -> Option<Action> {
        let action = self.next_timer_action(&mut phase, chooser);
        self.position = Position::Timers(phase);
        action
    }

    /// Overdue timers run list by list, not in the order of their deadlines.
    fn next_timer_action(&mut self, phase: &mut TimersPhase, chooser: &mut dyn Chooser) -> Option<Action> {
        loop {
            let drains = match phase.progress {
                Progress::BetweenLists => match self.timers.expired_list(phase.now) {
                    Some(delay) => {
                        phase.progress = Progress::InList { delay };
                        phase.any_expired = true;
                        phase.drain_between
                    }
                    None => {
                        phase.progress = Progress::Done { since: self.clock.millis(), timer_read: 0 };
                        phase.any_expired
                    }
                },
                Progress::InList { delay } => {
                    let head = self.timers.due_head(delay, phase.now);
                    phase.progress = head.map_or(Progress::BetweenLists, |id| Progress::Picked { delay, id });
                    // A drain always separates two lists, even if the first was only entered again after a throw.
                    phase.drain_between |= head.is_none();
                    head.is_some() && phase.drain_between && self.rules.drains_after_each_callback
                }
                Progress::Picked { delay, id } => {
                    phase.progress = Progress::InList { delay };
                    if self.timers.take(id) {
                        phase.drain_between = true;
                        return Some(self.run(id, TurnReason::TimerDue, chooser));
                    }
                    false
                }
                // Before 1.45, libuv looked at its own timer again, by the clock that the last drain had updated.
                Progress::Done { since, timer_read } => {
                    let due_again = timer_read > since && self.timers.expired_list(timer_read).is_some();
                    if !(due_again && self.rules.timers_phase_repeats) {
                        return None;
                    }
                    *phase = self.new_timers_phase(phase.opens_loop);
                    false
                }
            };
            if drains && let Some(drain) = self.drain() {
                return Some(drain);
            }
        }
    }
}
