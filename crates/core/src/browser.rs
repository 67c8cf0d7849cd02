//! A browser's loop: one task, a microtask checkpoint, and then perhaps a frame or an idle period.
//!
//! The specification fixes the order within each source of work. The choice between sources is Chromium's.

mod apply;
mod frames;
mod idle;
mod tasks;
mod turns;

use std::{collections::BTreeMap, mem};

use hexloop_trace::{Phase, Priority, Stage, Turn, TurnReason};

use crate::{Action, CallbackId, Chooser, Nanos, Notice, Op, clock::Clock};
pub use apply::PagePlace;
use frames::Frames;
use idle::IdlePeriods;
use tasks::{Firing, Tasks};
use turns::{Next, Window};

const CALLBACK_COST: Nanos = 2_000;

/// Run the page's first script, then call [`next`](Self::next) and do as it says until it says to exit.
#[derive(Clone, Debug, Hash)]
pub struct BrowserLoop {
    clock: Clock,
    stage: Stage,
    tasks: Tasks,
    frames: Frames,
    idle: IdlePeriods,
    /// The end of the page's loading.
    loading: Option<(CallbackId, Window)>,
    click: Option<Click>,
    /// Real requests, each with the time up to which it is known to be unanswered.
    unanswered: BTreeMap<CallbackId, Nanos>,
    /// What the running task goes on with after the checkpoint.
    rest_of_task: Option<CallbackId>,
    /// Set while the running task is a timer's.
    firing: Option<Firing>,
    needs_checkpoint: bool,
    /// How much longer than it is meant each timer's delay is given.
    delay_excess_ms: u32,
}

#[derive(Clone, Copy, Debug, Hash)]
struct Click {
    id: CallbackId,
    /// When the page will have been silent for long enough.
    due: Nanos,
    /// When the user stops waiting for that.
    latest: Nanos,
}

impl Default for BrowserLoop {
    fn default() -> Self {
        Self::with_delay_excess(0)
    }
}

impl BrowserLoop {
    /// A loop that takes `ms` off each timer's delay. Node's library can then ask it for a delay of 0.
    pub fn with_delay_excess(ms: u32) -> Self {
        Self {
            clock: Clock::new(),
            stage: Stage::Main,
            tasks: Tasks::default(),
            frames: Frames::default(),
            idle: IdlePeriods::default(),
            loading: None,
            click: None,
            unanswered: BTreeMap::new(),
            rest_of_task: None,
            firing: None,
            needs_checkpoint: true,
            delay_excess_ms: ms,
        }
    }

    pub fn now(&self) -> Nanos {
        self.clock.now()
    }

    pub fn next(&mut self, chooser: &mut dyn Chooser) -> Action {
        if mem::take(&mut self.needs_checkpoint) {
            return Action::Drain;
        }
        if let Some(id) = self.rest_of_task.take() {
            return self.run(id, TurnReason::SameEvent, chooser);
        }
        self.firing = None;
        loop {
            if let Some(action) = self.continue_frame(chooser) {
                return action;
            }
            match self.choose_next(chooser) {
                Next::Click => return self.run_click(chooser),
                Next::Task => return self.run_task(chooser),
                Next::Loading => return self.run_loading(chooser),
                Next::Frame(reason) => self.frames.begin(self.clock.now(), reason),
                Next::Idle => return self.run_idle_callback(chooser),
                Next::Sleep { until, woken_by } => {
                    self.enter(Phase::Wait, chooser);
                    let nanos = until - self.now();
                    self.clock.advance_to(until);
                    chooser.observe(until, Notice::Slept { nanos, woken_by });
                }
                Next::AwaitHost { timeout } => {
                    self.enter(Phase::Wait, chooser);
                    return Action::AwaitHost { timeout };
                }
                Next::Nothing => return Action::Exit,
            }
        }
    }

    /// A frame runs the callbacks that were requested before it, and then renders. No task comes in between.
    fn continue_frame(&mut self, chooser: &mut dyn Chooser) -> Option<Action> {
        let reason = self.frames.under_way()?;
        if let Some(id) = self.frames.next_callback() {
            self.enter(Phase::Frame, chooser);
            return Some(self.run(id, reason, chooser));
        }
        self.enter(Phase::Render, chooser);
        self.idle.follow_frame(self.clock.now());
        let render = self.frames.end()?;
        Some(self.run(render, reason, chooser))
    }

    fn run_task(&mut self, chooser: &mut dyn Chooser) -> Action {
        let (priority, task) = self.tasks.pop().expect("a task is ready");
        self.firing = task.firing;
        self.frames.follows_input = false;
        self.enter(Phase::Task, chooser);
        self.run(task.id, TurnReason::MostUrgent(priority), chooser)
    }

    fn run_loading(&mut self, chooser: &mut dyn Chooser) -> Action {
        let (id, _) = self.loading.take().expect("the page is loading");
        self.enter(Phase::Task, chooser);
        self.run(id, TurnReason::MostUrgent(Priority::Normal), chooser)
    }

    fn run_click(&mut self, chooser: &mut dyn Chooser) -> Action {
        let click = self.click.take().expect("a click is due");
        self.frames.follows_input = true;
        self.enter(Phase::Task, chooser);
        self.run(click.id, TurnReason::Oldest, chooser)
    }

    fn run_idle_callback(&mut self, chooser: &mut dyn Chooser) -> Action {
        let id = self.idle.pop(self.clock.now()).expect("an idle callback is waiting");
        self.enter(Phase::Idle, chooser);
        self.run(id, TurnReason::Oldest, chooser)
    }

    fn run(&mut self, id: CallbackId, reason: TurnReason, chooser: &mut dyn Chooser) -> Action {
        self.clock.spend(CALLBACK_COST);
        chooser.observe(self.now(), Notice::Turn { id, turn: Turn { reason, skipped_drain: None } });
        self.needs_checkpoint = true;
        Action::Run(id)
    }

    /// Goes on to a phase. Going back to an earlier one takes a new iteration, even if that has no task to run.
    fn enter(&mut self, phase: Phase, chooser: &mut dyn Chooser) {
        let is_new_iteration = match self.stage {
            Stage::Loop(present) => phase == Phase::Task || phase < present,
            _ => true,
        };
        if is_new_iteration {
            self.stage = Stage::Loop(Phase::Task);
            chooser.observe(self.now(), Notice::Entered(self.stage));
        }
        if self.stage != Stage::Loop(phase) {
            self.stage = Stage::Loop(phase);
            chooser.observe(self.now(), Notice::Entered(self.stage));
        }
    }

    /// How many things wait for the clock. A frame that only renders runs no code, so it does not count.
    fn timed_waits(&self) -> usize {
        let others = [self.frames.has_callbacks(), self.idle.is_wanted(), self.loading.is_some(), self.click.is_some()];
        self.tasks.delayed() + self.unanswered.len() + others.into_iter().filter(|&waits| waits).count()
    }

    pub(crate) fn depends_on_time(&self) -> bool {
        self.timed_waits() > 0
    }

    pub(crate) fn timing_can_change_reply(&self, op: Op) -> bool {
        matches!(op, Op::ReadClock { .. })
    }

    pub(crate) fn timing_can_change_next(&self) -> bool {
        let goes_straight_on = self.needs_checkpoint || self.rest_of_task.is_some() || self.frames.has_batch_left();
        let rivals = self.timed_waits() + usize::from(self.tasks.first().is_some());
        !goes_straight_on && rivals > 1
    }

    pub(crate) fn timer_due(&self, id: CallbackId) -> Option<Nanos> {
        self.tasks.due(id)
    }
}
