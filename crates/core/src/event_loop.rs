//! The loop's state, and the order of its phases (libuv's `uv_run`, inside Node's `SpinEventLoop`).

mod apply;
mod certainty;
mod check_phase;
mod poll_phase;
mod timers_phase;

use std::{collections::BTreeSet, mem};

use hexloop_trace::{LoopRules, NodeVersion, Phase, SkippedDrain, Stage, Turn, TurnReason};

use crate::{
    Action, CallbackId, Chooser, Nanos, Notice, Outline,
    clock::{Clock, Millis},
    immediates::Immediates,
    poll::Poller,
    pool::Pool,
    tick::Tick,
    timers::TimerLists,
};
use check_phase::CheckPhase;
pub use poll_phase::LONGEST_OVERSLEEP;
use timers_phase::TimersPhase;

/// libuv runs the pending queue at most this many times after poll.
const PENDING_PASSES: u8 = 8;
const PHASE_COST: Nanos = 300;
const CALLBACK_COST: Nanos = 2_000;

/// A phase, with its progress.
#[derive(Clone, Copy, Debug, Hash)]
enum Position {
    Main,
    Timers(TimersPhase),
    /// `last` ends the batch. Pass 0 is the phase itself, and later ones follow poll.
    Pending {
        last: Option<CallbackId>,
        pass: u8,
    },
    IdlePrepare,
    Poll {
        waited: bool,
    },
    Check(CheckPhase),
    Close {
        last: Option<CallbackId>,
    },
    BeforeExit {
        emitted: bool,
    },
    Exit,
}

/// Run the entry script, then call [`next`](Self::next) and do as it says until it says to exit.
#[derive(Clone, Debug, Hash)]
pub struct EventLoop {
    rules: LoopRules,
    position: Position,
    clock: Clock,
    timers: TimerLists,
    pending: BTreeSet<CallbackId>,
    poller: Poller,
    pool: Pool,
    immediates: Immediates,
    closing: BTreeSet<CallbackId>,
    holds: u32,
    /// Whether code has run since the last whole drain. A drain with nothing to do is left out.
    undrained: bool,
    /// Whether a drain must come before anything else.
    drain_first: bool,
    /// Whether a handled exception is why the drain has not been made.
    threw: bool,
    /// The engine's own tasks, which the next poll runs. Each ends with a drain.
    engine_tasks: u8,
    /// When the running callback of an interval began, which is what its next firing counts from.
    beat: Option<Millis>,
    /// How far poll has overslept beyond whole milliseconds.
    drift: Nanos,
    tick: Option<Tick>,
    /// Whether another connection may overtake the socket event that is queued next.
    may_be_overtaken: bool,
    /// How far the next poll knows what other threads have sent. None while there are none.
    threads_reached: Option<Nanos>,
    /// When the pool has room for the job that is queued next.
    pool_busy_until: Nanos,
}

impl EventLoop {
    pub fn new(node: NodeVersion) -> Self {
        Self::with_rules(node.rules().of_loop())
    }

    pub fn with_rules(rules: LoopRules) -> Self {
        Self {
            rules,
            position: Position::Main,
            clock: Clock::new(),
            timers: TimerLists::default(),
            pending: BTreeSet::new(),
            poller: Poller::default(),
            pool: Pool::new(),
            immediates: Immediates::default(),
            closing: BTreeSet::new(),
            holds: 0,
            undrained: true,
            drain_first: true,
            threw: false,
            engine_tasks: 0,
            beat: None,
            drift: 0,
            tick: None,
            may_be_overtaken: false,
            threads_reached: None,
            pool_busy_until: 0,
        }
    }

    pub fn now(&self) -> Nanos {
        self.clock.now()
    }

    pub fn pool_size(&self) -> u32 {
        self.pool.size()
    }

    pub(crate) fn outline(&self, slack_ms: u32) -> Option<Outline> {
        Some(Outline::new(self.rules, slack_ms))
    }

    /// Whether anything is waiting for the clock. While nothing is, no delay can change the order of callbacks.
    pub fn depends_on_time(&self) -> bool {
        self.timers.next_expiry().is_some()
            || self.beat.is_some()
            || self.pool.next_finish().is_some()
            || self.poller.waits_beyond(self.now())
    }

    pub fn next(&mut self, chooser: &mut dyn Chooser) -> Action {
        self.beat = None;
        if mem::take(&mut self.drain_first)
            && let Some(drain) = self.drain()
        {
            return drain;
        }
        loop {
            if let Some(action) = self.continue_phase(chooser) {
                return action;
            }
            self.position = self.following_phase(chooser);
            self.clock.spend(PHASE_COST);
            chooser.observe(self.now(), Notice::Entered(self.stage()));
        }
    }

    /// Every version makes the same cycle. They differ in where they test whether the loop is alive.
    fn following_phase(&mut self, chooser: &mut dyn Chooser) -> Position {
        let rules = self.rules;
        let alive = self.is_alive();
        let pending = |pass| Position::Pending { last: self.pending.last().copied(), pass };
        let more_pending = rules.pending_after_poll && !self.pending.is_empty();
        let before_exit = Position::BeforeExit { emitted: false };
        match self.position {
            Position::Main if alive => self.start_loop(chooser),
            Position::Main => before_exit,
            Position::Timers(phase) if rules.timers_end_iteration && !phase.opens_loop && !alive => before_exit,
            Position::Timers(_) => pending(0),
            Position::Pending { pass: 0, .. } => Position::IdlePrepare,
            Position::IdlePrepare => Position::Poll { waited: false },
            Position::Poll { .. } if more_pending => pending(1),
            Position::Pending { pass, .. } if more_pending && pass < PENDING_PASSES => pending(pass + 1),
            Position::Poll { .. } | Position::Pending { .. } => Position::Check(CheckPhase::Entered),
            Position::Check(_) => Position::Close { last: self.closing.last().copied() },
            Position::Close { .. } if rules.timers_end_iteration || alive => self.enter_timers(false, chooser),
            Position::Close { .. } => before_exit,
            Position::BeforeExit { .. } if alive => self.enter_timers(true, chooser),
            Position::BeforeExit { .. } | Position::Exit => Position::Exit,
        }
    }

    /// The current phase's next action, or None when it is over.
    fn continue_phase(&mut self, chooser: &mut dyn Chooser) -> Option<Action> {
        match self.position {
            Position::Main | Position::IdlePrepare | Position::BeforeExit { emitted: true } => None,
            Position::Timers(phase) => self.continue_timers(phase, chooser),
            Position::Pending { last, pass } => {
                let id = *self.pending.range(..=last?).next()?;
                self.pending.remove(&id);
                let reason = if pass == 0 { TurnReason::Oldest } else { TurnReason::OldestAfterPoll };
                Some(self.run_then_drain(id, reason, chooser))
            }
            Position::Poll { waited } => self.continue_poll(waited, chooser),
            Position::Check(phase) => self.continue_check(phase, chooser),
            Position::Close { last } => {
                let id = *self.closing.range(..=last?).next_back()?;
                self.closing.remove(&id);
                Some(self.run_then_drain(id, TurnReason::Newest, chooser))
            }
            Position::BeforeExit { emitted: false } => {
                self.position = Position::BeforeExit { emitted: true };
                self.undrained = true;
                self.drain_first = true;
                self.engine_tasks = 0;
                Some(Action::BeforeExit)
            }
            Position::Exit => Some(Action::Exit),
        }
    }

    /// Whether anything keeps the loop going. Promises and ticks never do.
    fn is_alive(&self) -> bool {
        self.timers.any_refed() || self.pool.is_busy() || self.holds > 0 || self.has_work_without_poll()
    }

    fn has_work_without_poll(&self) -> bool {
        self.immediates.any_refed() || !self.pending.is_empty() || !self.closing.is_empty()
    }

    fn run(&mut self, id: CallbackId, reason: TurnReason, chooser: &mut dyn Chooser) -> Action {
        self.clock.spend(CALLBACK_COST);
        let turn = Turn { reason, skipped_drain: self.skipped_drain() };
        chooser.observe(self.now(), Notice::Turn { id, turn });
        self.undrained = true;
        Action::Run(id)
    }

    fn run_then_drain(&mut self, id: CallbackId, reason: TurnReason, chooser: &mut dyn Chooser) -> Action {
        self.drain_first = true;
        self.run(id, reason, chooser)
    }

    fn drain(&mut self) -> Option<Action> {
        self.threw = false;
        mem::take(&mut self.undrained).then_some(Action::Drain)
    }

    fn skipped_drain(&self) -> Option<SkippedDrain> {
        if self.threw {
            Some(SkippedDrain::Exception)
        } else if self.undrained && !self.rules.drains_after_each_callback {
            Some(SkippedDrain::Batch)
        } else {
            None
        }
    }

    fn stage(&self) -> Stage {
        match self.position {
            Position::Main => Stage::Main,
            Position::Timers(_) => Stage::Loop(Phase::Timers),
            Position::Pending { .. } => Stage::Loop(Phase::Pending),
            Position::IdlePrepare => Stage::Loop(Phase::IdlePrepare),
            Position::Poll { .. } => Stage::Loop(Phase::Poll),
            Position::Check(_) => Stage::Loop(Phase::Check),
            Position::Close { .. } => Stage::Loop(Phase::Close),
            Position::BeforeExit { .. } => Stage::BeforeExit,
            Position::Exit => Stage::Exit,
        }
    }
}
