//! The poll phase: how long it may sleep, what wakes it, and the one batch that it then delivers.

use hexloop_trace::Wake;

use super::{EventLoop, Position};
use crate::{Action, ChoiceKind, Chooser, MILLI, Nanos, Notice, choice::ask_if_skipped};

/// From a thread's signal to the main thread running again.
const WAKE_LATENCY: Nanos = 5_000;
/// Poll oversleeps by this much, plus the thousandth of its timeout that Linux allows itself.
const OVERSLEEP: Nanos = 100_000;
pub const LONGEST_OVERSLEEP: Nanos = 3 * MILLI;

impl EventLoop {
    pub(super) fn continue_poll(&mut self, waited: bool, chooser: &mut dyn Chooser) -> Option<Action> {
        if !waited {
            // A stall after other threads have been heard would mean asking them again.
            if self.threads_reached.is_none_or(|reached| reached == 0) {
                self.stall(None, chooser);
            }
            if let Some(action) = self.wait(chooser) {
                return Some(action);
            }
            self.settle_finished_jobs(chooser);
            if self.engine_tasks > 0 && self.undrained {
                self.poller.wake(self.now());
            }
            self.poller.take_batch(self.now());
            self.position = Position::Poll { waited: true };
        }
        while self.engine_tasks > 0 && self.poller.reach_ports(&self.pool) {
            self.engine_tasks -= 1;
            if let Some(drain) = self.drain() {
                return Some(drain);
            }
        }
        let (id, reason) = self.poller.next_in_batch(&mut self.pool, self.clock.now())?;
        Some(self.run_then_drain(id, reason, chooser))
    }

    pub(super) fn settle_finished_jobs(&mut self, chooser: &mut dyn Chooser) {
        let now = self.now();
        while let Some(time) = self.pool.finish_next(now, Some(now), chooser) {
            self.poller.wake(time);
        }
    }

    /// When poll gives up waiting for the pool, and why. None is never.
    fn deadline(&self) -> Option<(Nanos, Wake)> {
        if self.has_work_without_poll() || !self.is_alive() {
            return Some((self.now(), Wake::Timer));
        }
        let timer =
            self.timers.next_expiry().map(|expiry| (self.end_of_sleep(expiry.saturating_mul(MILLI)), Wake::Timer));
        let event = self.poller.next_ready().map(|ready| (ready, Wake::Network));
        timer.into_iter().chain(event).min_by_key(|&(time, _)| time)
    }

    fn end_of_sleep(&self, expiry: Nanos) -> Nanos {
        match self.tick {
            Some(tick) if expiry > self.now() => tick.round_up(expiry),
            _ => expiry,
        }
    }

    /// Sleeps if there is nothing to do. Gives an action where the loop cannot tell for how long.
    fn wait(&mut self, chooser: &mut dyn Chooser) -> Option<Action> {
        let began = self.now();
        let deadline = self.deadline();
        let until = deadline.map(|(time, _)| time.max(began));
        let next_work = until.into_iter().chain(self.pool.next_finish()).min().map(|time| time.max(began));
        if let Some(reached) = self.threads_reached.take() {
            self.threads_reached = Some(0);
            let until = next_work.into_iter().chain(self.poller.known_until()).min().map(|time| time.max(began));
            if until.unwrap_or(Nanos::MAX) > reached {
                return Some(Action::AwaitThreads { until });
            }
        }
        if let Some(known) = self.poller.known_until()
            && next_work.is_none_or(|time| time > known)
        {
            return Some(Action::AwaitHost { timeout: next_work.map(|time| time - known) });
        }
        if until == Some(began) {
            return None;
        }
        // Node would run these in a pass of its own, before it slept.
        self.engine_tasks = 0;
        let mut later = NoticesHeldBack { chooser, notices: Vec::new() };
        let finished = self.pool.finish_next(began, until, &mut later);
        let NoticesHeldBack { chooser, notices } = later;
        let woken_by = match (finished, deadline) {
            (Some(time), _) => {
                self.poller.wake(time);
                if time > began {
                    self.clock.advance_to(time.saturating_add(WAKE_LATENCY));
                }
                Wake::Pool
            }
            (None, Some((time, Wake::Timer))) => {
                self.sleep_until_timer(time, chooser);
                Wake::Timer
            }
            (None, Some((time, cause))) => {
                self.clock.advance_to(time);
                cause
            }
            (None, None) => return Some(Action::Idle),
        };
        if self.now() > began {
            chooser.observe(self.now(), Notice::Slept { nanos: self.now() - began, woken_by });
        }
        for notice in notices {
            chooser.observe(self.now(), notice);
        }
        None
    }

    pub(super) fn sleep_until_woken(&mut self, time: Nanos, chooser: &mut dyn Chooser) {
        if let Some(nanos @ 1..) = time.checked_sub(self.now()) {
            self.clock.advance_to(time);
            chooser.observe(time, Notice::Slept { nanos, woken_by: Wake::Thread });
        }
    }

    /// Small oversleeps add up, so an interval drifts as it does in Node.
    fn sleep_until_timer(&mut self, expiry: Nanos, chooser: &mut dyn Chooser) {
        if self.tick.is_some() {
            self.clock.advance_to_millis(expiry / MILLI);
            return;
        }
        self.drift += (OVERSLEEP + (expiry - self.now()) / 1000).min(LONGEST_OVERSLEEP);
        let late = self.drift / MILLI;
        self.drift %= MILLI;
        let on_time = late == 0 || ask_if_skipped(chooser, ChoiceKind::Wake, self.timers.next_timer());
        self.clock.advance_to_millis(expiry / MILLI + if on_time { 0 } else { late });
    }
}

/// Keeps the pool's notices until the sleep that they end has been reported.
struct NoticesHeldBack<'a> {
    chooser: &'a mut dyn Chooser,
    notices: Vec<Notice>,
}

impl Chooser for NoticesHeldBack<'_> {
    fn choose(&mut self, point: &crate::ChoicePoint<'_>) -> u32 {
        self.chooser.choose(point)
    }

    fn observe(&mut self, _at: Nanos, notice: Notice) {
        self.notices.push(notice);
    }
}
