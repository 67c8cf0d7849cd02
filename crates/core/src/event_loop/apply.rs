//! What the program asks of the loop.

use std::mem;

use super::{EventLoop, Position};
use crate::{
    Alternative, CallbackId, ChoiceKind, Chooser, MILLI, Nanos, Notice, Op, Place, Reply, SLOW_BUILD_FACTORS,
    choice::{ask, ask_delay, ask_freely, ask_lateness, ask_socket_delay},
    clock::Millis,
    tick::Tick,
};

/// No real answer comes sooner, so the loop runs on for this long before it asks the host.
const QUICKEST_ANSWER: Nanos = MILLI;
/// The answer that a first use takes no time. A greater answer is one of its slow factors.
const COSTS_NOTHING: u32 = 1;

impl EventLoop {
    pub fn apply(&mut self, op: Op, chooser: &mut dyn Chooser) -> Reply {
        match op {
            Op::Spend(nanos) => self.clock.spend(nanos),
            Op::Spin(nanos) => self.clock.spin(nanos),
            Op::FirstUse(nanos) => self.first_use(nanos, &[], chooser),
            Op::FirstUseOrSlower { typical, slow_factors } => self.first_use(typical, slow_factors, chooser),
            Op::FirstWrite(nanos) => self.first_use(nanos, &SLOW_BUILD_FACTORS, chooser),
            Op::EngineTasks(count) => self.engine_tasks = count,
            Op::ReadClock { resolution, again } => {
                let kind = if again { ChoiceKind::ClockReadAgain } else { ChoiceKind::ClockRead };
                self.clock.cross(ask_lateness(chooser, kind, None));
                if !again {
                    self.clock.spend(ask_delay(chooser, ChoiceKind::Stall, None));
                }
                return Reply::Time(self.now() - self.now() % resolution.max(1));
            }
            Op::MarkBeat => self.beat = Some(self.read_timer_clock(None, chooser)),
            Op::StartTimer { id, delay_ms, from_beat, replaces } => {
                let start = match self.beat.take_if(|_| from_beat) {
                    Some(beat) => beat,
                    None => self.read_timer_clock(Some(id), chooser),
                };
                let delay_ms = match ask_freely(chooser, ChoiceKind::WaitLength, Some(id)) {
                    0 => delay_ms,
                    chosen => chosen,
                };
                if let Some(old) = replaces {
                    self.timers.take(old);
                }
                if let Position::Timers(phase) = &mut self.position {
                    phase.note_timer_start(start, id, replaces);
                }
                self.timers.insert(id, start, delay_ms, from_beat);
                let due = (start + u64::from(delay_ms)).saturating_mul(MILLI);
                chooser.observe(self.now(), Notice::TimerSet { id, due });
            }
            Op::Enqueue { id, place } => return self.enqueue(id, place, chooser),
            Op::Cancel(id) => self.cancel(id),
            Op::ClearRunningTimer(delay_ms) => self.timers.delete_if_empty(delay_ms),
            Op::SetRef { id, refed } => {
                self.timers.set_ref(id, refed);
                self.immediates.set_ref(id, refed);
            }
            Op::Hold => self.holds += 1,
            Op::Release => self.holds = self.holds.saturating_sub(1),
            Op::Watch(descriptor) => self.poller.watch(descriptor),
            Op::OpenPort(port) => self.poller.open_port(port),
            Op::ClosePort(port) => self.poller.close_port(port),
            Op::SetPoolSize(threads) => self.pool.resize(threads),
            Op::FinishedJobs => {
                self.stall(None, chooser);
                self.settle_finished_jobs(chooser);
                return Reply::Jobs(self.pool.finished.iter().copied().collect());
            }
            Op::SkipDrain => self.drain_first = false,
            Op::Threw => self.recover(chooser),
            Op::Draw => return Reply::Drawn(ask_freely(chooser, ChoiceKind::Random, None)),
            Op::StandsForIo | Op::Printed => {}
            Op::MayBeOvertaken => self.may_be_overtaken = true,
            Op::TimerTick(period) => self.tick = Some(Tick::new(period, chooser)),
            Op::ThreadsReached(time) => self.threads_reached = Some(time),
            Op::WokenAt(time) => self.sleep_until_woken(time, chooser),
            Op::PoolBusyUntil(time) => self.pool_busy_until = time,
            Op::Choose { kind, .. } => return Reply::Drawn(ask_freely(chooser, kind, None)),
        }
        Reply::Nothing
    }

    /// When a waiting timer is due.
    pub fn timer_due(&self, id: CallbackId) -> Option<Nanos> {
        self.timers.due(id).map(|due| due.saturating_mul(MILLI))
    }

    fn first_use(&mut self, typical: Nanos, slow_factors: &[u32], chooser: &mut dyn Chooser) {
        let subject = self.timers.next_timer();
        let alternative = |&answer: &u32| Alternative { answer, slack_ms: 1, subject, sooner: false };
        let alternatives = |_| [COSTS_NOTHING].iter().chain(slow_factors).map(alternative).collect();
        let nanos = match ask(chooser, ChoiceKind::FirstUse, &alternatives) {
            0 => typical,
            COSTS_NOTHING => 0,
            slow_factor => typical * Nanos::from(slow_factor),
        };
        match nanos / MILLI {
            0 => self.clock.spend(nanos),
            boundaries => self.clock.cross(boundaries),
        }
    }

    fn read_timer_clock(&mut self, timer: Option<CallbackId>, chooser: &mut dyn Chooser) -> Millis {
        self.clock.cross(ask_lateness(chooser, ChoiceKind::TimerStart, timer));
        self.stall(timer, chooser);
        self.clock.millis()
    }

    /// Lets the main thread be held up for any time, where that can change an order.
    pub(super) fn stall(&mut self, subject: Option<CallbackId>, chooser: &mut dyn Chooser) {
        if self.depends_on_time() {
            self.clock.spend(ask_delay(chooser, ChoiceKind::Stall, subject));
        }
    }

    fn enqueue(&mut self, id: CallbackId, place: Place, chooser: &mut dyn Chooser) -> Reply {
        let now = self.now();
        match place {
            Place::Pending => _ = self.pending.insert(id),
            Place::Poll { delay: 0 } => self.poller.add_event(id, now),
            Place::Poll { delay } => {
                let late = ask_lateness(chooser, ChoiceKind::Arrival, Some(id)) * MILLI;
                let late = late + ask_delay(chooser, ChoiceKind::EventDelay, Some(id));
                self.poller.add_event(id, now.saturating_add(delay).saturating_add(late));
            }
            Place::Socket(descriptor) => {
                let late = ask_socket_delay(chooser, id, mem::take(&mut self.may_be_overtaken));
                self.poller.add_socket_event(id, descriptor, now.saturating_add(late));
            }
            Place::SameEvent => self.poller.continue_with(id),
            Place::Unanswered { silence } => {
                self.poller.add_unanswered(id, now.saturating_add(silence.max(QUICKEST_ANSWER)));
            }
            Place::Port(port) => self.poller.add_message(id, port, now),
            Place::Pool { duration, slow_io } => return self.submit_job(id, duration, slow_io, chooser),
            Place::Check => self.immediates.push(id),
            Place::Close => _ = self.closing.insert(id),
            Place::Page(_) => unreachable!("a page runs only on a browser's loop"),
        }
        Reply::Nothing
    }

    fn submit_job(&mut self, id: CallbackId, duration: Nanos, slow_io: bool, chooser: &mut dyn Chooser) -> Reply {
        let delay = ask_delay(chooser, ChoiceKind::JobDelay, Some(id));
        let submitted = self.now().max(mem::take(&mut self.pool_busy_until));
        self.pool.submit(id, duration.saturating_add(delay), slow_io, submitted, chooser);
        if delay > 0 && self.pool.is_running(id) && ask_freely(chooser, ChoiceKind::EarlyWork, Some(id)) == 1 {
            return Reply::Jobs(self.pool.finished.iter().copied().chain([id]).collect());
        }
        Reply::Nothing
    }

    fn cancel(&mut self, id: CallbackId) {
        if !(self.timers.clear(id)
            || self.immediates.remove(id)
            || self.pending.remove(&id)
            || self.closing.remove(&id))
        {
            self.poller.cancel(id);
        }
    }

    /// Goes on after a handled throw. Only the entry script is still followed by its drain.
    fn recover(&mut self, chooser: &mut dyn Chooser) {
        self.undrained = true;
        self.threw = true;
        // Poll runs the engine's tasks before the ports, so none can follow a port's callback.
        if !self.poller.is_serving_port() {
            self.settle_engine_tasks(chooser);
        }
        match self.position {
            Position::Main => return,
            Position::Timers(ref mut phase) => phase.recover(),
            Position::Poll { .. } => self.poller.end_port_turn(self.clock.now()),
            Position::Check(phase) => self.position = Position::Check(self.recover_check(phase)),
            _ => {}
        }
        self.drain_first = false;
    }

    /// The engine's tasks show only by making up for an abandoned drain. Whether one is waiting differs between builds
    /// of Node, and the garbage collector may post one at any time.
    fn settle_engine_tasks(&mut self, chooser: &mut dyn Chooser) {
        let is_usual = self.engine_tasks > 0;
        let reverse = |_| vec![Alternative { answer: 1, slack_ms: 1, subject: None, sooner: !is_usual }];
        if ask(chooser, ChoiceKind::EngineTask, &reverse) != 0 {
            self.engine_tasks = if is_usual { 0 } else { 1 };
        }
    }
}
