//! A thread's one way into its loop. All that passes here goes into the journal.

use std::cell::{Cell, RefCell};

use hexloop_core::{Action, ChoicePoint, Chooser, Nanos, Notice, Op, Replay, Reply, Scheduler, WINDOWS_TICK};
use hexloop_trace::{Event, Stage};

use super::{Agent, Call};
use crate::{
    Entry, OpenCall, Origin,
    recorder::{Moment, Recorder},
    world::{World, trace_time},
};

const CLOCK_READ_COST: Nanos = 60;
/// How much of the call stack an [`Origin`] keeps: enough to see past a helper or two.
const CALLS_KEPT: usize = 6;

pub(super) struct CoreLink {
    pub event_loop: RefCell<Box<dyn Scheduler>>,
    pub stage: Cell<Stage>,
    /// Work that the core has not been told of yet. Statements add up here, so that each does not cost an operation.
    unspent: Cell<Nanos>,
    clock_reads: Cell<u32>,
    /// Whether the last thing that the program asked for was the time.
    just_read_clock: Cell<bool>,
    first_uses: RefCell<Vec<String>>,
    /// When the loop began, and how long poll has slept since.
    began: Cell<Option<Nanos>>,
    slept: Cell<Nanos>,
}

impl CoreLink {
    /// Leaves the loop as Node does just before the entry script runs.
    pub fn new(world: &World, mut event_loop: Box<dyn Scheduler>) -> Self {
        let mut choices = world.choices.borrow_mut();
        let tick = world.program.settings.windows.then_some(Op::TimerTick(WINDOWS_TICK));
        for op in [Op::EngineTasks(world.rules.start_up_engine_tasks)].into_iter().chain(tick) {
            let reply = event_loop.apply(op, &mut choices.replay);
            choices.add_to_journal(|| Entry::Applied { op, reply, origin: None });
        }
        Self {
            event_loop: event_loop.into(),
            stage: Stage::Main.into(),
            unspent: Cell::new(0),
            clock_reads: Cell::new(0),
            just_read_clock: Cell::new(false),
            first_uses: RefCell::default(),
            began: Cell::new(None),
            slept: Cell::new(0),
        }
    }
}

/// Follows the schedule, and keeps the core's notices until the core is free again.
struct Listener<'a> {
    replay: &'a mut Replay,
    notices: Vec<(Nanos, Notice)>,
}

impl Chooser for Listener<'_> {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        self.replay.choose(point)
    }

    fn observe(&mut self, at: Nanos, notice: Notice) {
        self.notices.push((at, notice));
    }
}

impl Agent {
    /// For the trace and the limits only. What the program does may depend on nothing but the core's replies.
    pub fn now(&self) -> Nanos {
        self.core.event_loop.borrow().now().saturating_add(self.core.unspent.get())
    }

    pub fn spend(&self, nanos: Nanos) {
        self.core.unspent.set(self.core.unspent.get().saturating_add(nanos));
    }

    /// Charges for loading `api`, the first time that it is named.
    pub fn first_use(&self, api: &str, load: Op) {
        if !self.core.first_uses.borrow().iter().any(|used| used == api) {
            self.core.first_uses.borrow_mut().push(api.to_owned());
            self.apply(load, api);
        }
    }

    pub fn read_clock(&self, resolution: Nanos) -> Nanos {
        self.spend(CLOCK_READ_COST);
        self.core.clock_reads.set(self.core.clock_reads.get().wrapping_add(1));
        let again = self.core.just_read_clock.get();
        match self.apply(Op::ReadClock { resolution, again }, "clock") {
            Reply::Time(time) => time,
            _ => self.now(),
        }
    }

    /// The library's own look at the clock, in whole seconds. It goes into the journal like any read, but it is too
    /// coarse to be a choice point, and it does not count as a read by the program.
    pub fn read_whole_seconds(&self) -> u64 {
        const SECOND: Nanos = 1_000_000_000;
        let program_just_read = self.core.just_read_clock.get();
        let reply = self.apply(Op::ReadClock { resolution: SECOND, again: true }, "");
        self.core.just_read_clock.set(program_just_read);
        match reply {
            Reply::Time(time) => time / SECOND,
            _ => 0,
        }
    }

    /// When the loop began, and how long it has been idle. They depend on timing, so read the clock along with them.
    pub fn loop_times(&self) -> Option<[Nanos; 2]> {
        Some([self.core.began.get()?, self.core.slept.get()])
    }

    pub fn clock_reads(&self) -> u32 {
        self.core.clock_reads.get()
    }

    pub fn timer_due(&self, id: u32) -> Option<Nanos> {
        self.core.event_loop.borrow().timer_due(id)
    }

    /// `api` names the cause of any choice that the operation involves. It may be empty.
    pub fn apply(&self, op: Op, api: &str) -> Reply {
        if self.world.has_ended() {
            return Reply::Nothing;
        }
        self.flush_unspent();
        if !matches!(op, Op::Spend(_) | Op::Spin(_) | Op::Draw) {
            self.core.just_read_clock.set(matches!(op, Op::ReadClock { .. }));
        }
        if let Some(link) = self.link.get() {
            link.note_op(self, op);
        }
        self.watch_for_timing(|core| core.timing_can_change_reply(op));
        let reply = self.with_core(|core, chooser| core.apply(op, chooser));
        self.world.choices.borrow_mut().add_to_journal(|| {
            let origin = (!api.is_empty()).then(|| Box::new(self.origin(api)));
            Entry::Applied { op, reply: reply.clone(), origin }
        });
        reply
    }

    /// Makes a choice for any thread of the run. `asker` is that thread, where it has asked from its own code.
    pub fn choose_for_thread(&self, op: Op, asker: Option<(&Self, &str)>) -> u32 {
        if self.world.has_ended() {
            return 0;
        }
        let reply = self.with_core(|core, chooser| core.apply(op, chooser));
        self.world.choices.borrow_mut().add_to_journal(|| {
            let origin = asker.map(|(asker, api)| Box::new(asker.origin(api)));
            Entry::Applied { op, reply: reply.clone(), origin }
        });
        if let Reply::Drawn(answer) = reply { answer } else { 0 }
    }

    pub fn next_action(&self) -> rquickjs::Result<Action> {
        self.check_running()?;
        self.flush_unspent();
        self.core.just_read_clock.set(false);
        self.watch_for_timing(|core| core.timing_can_change_next());
        let action = self.with_core(|core, chooser| core.next(chooser));
        self.end_turn();
        self.world.choices.borrow_mut().add_to_journal(|| Entry::Next(action));
        self.begin_turn(action);
        Ok(action)
    }

    /// Lets the recorder note something that happens now, if it is recording.
    pub(super) fn record<T>(&self, note: impl FnOnce(&mut Recorder, Moment) -> T) -> Option<T> {
        let mut recorder = self.world.recorder.borrow_mut();
        let noted = recorder.is_recording().then(|| note(&mut recorder, self.moment(self.now())));
        drop(recorder);
        self.let_inspector_look();
        noted
    }

    pub(super) fn record_step(&self, event: Event) {
        self.record(|recorder, moment| recorder.step(moment, event));
    }

    fn moment(&self, at: Nanos) -> Moment {
        let (frame, site) = self.stack.borrow().position();
        Moment { at: trace_time(at), stage: self.core.stage.get(), frame, site }
    }

    fn origin(&self, api: &str) -> Origin {
        let site = self.site();
        let line = site.and_then(|site| Some(self.world.sources().get(site)?.span.line));
        let open = |call: &Call| OpenCall { function: call.function, at: call.site };
        let stack = self.stack.borrow().calls().iter().rev().take(CALLS_KEPT).map(open).collect();
        Origin { api: api.to_owned(), site, line, stack }
    }

    fn watch_for_timing(&self, can_change: impl FnOnce(&dyn Scheduler) -> bool) {
        self.world.choices.borrow_mut().watch_for_timing(|| can_change(&**self.core.event_loop.borrow()));
    }

    pub(super) fn flush_unspent(&self) {
        let unspent = self.core.unspent.take();
        if unspent > 0 {
            self.apply(Op::Spend(unspent), "");
        }
    }

    fn with_core<T>(&self, call: impl FnOnce(&mut dyn Scheduler, &mut dyn Chooser) -> T) -> T {
        let mut choices = self.world.choices.borrow_mut();
        let mut listener = Listener { replay: &mut choices.replay, notices: Vec::new() };
        let result = call(&mut **self.core.event_loop.borrow_mut(), &mut listener);
        for (at, notice) in listener.notices {
            self.take_notice(at, notice);
        }
        drop(choices);
        self.let_inspector_look();
        result
    }

    fn take_notice(&self, at: Nanos, notice: Notice) {
        if let Notice::Entered(stage) = notice {
            self.core.stage.set(stage);
            if matches!(stage, Stage::Loop(_)) {
                self.core.began.update(|began| began.or(Some(at)));
            }
        }
        if let Notice::Slept { nanos, .. } = notice {
            self.core.slept.update(|slept| slept + nanos);
        }
        let mut recorder = self.world.recorder.borrow_mut();
        if !recorder.is_recording() {
            return;
        }
        let moment = self.moment(at);
        let task = |id| self.callbacks.borrow().task(id);
        match notice {
            Notice::Entered(_) => recorder.enter_stage(moment),
            Notice::Slept { nanos, woken_by } => recorder.step(moment, Event::Slept { micros: nanos / 1000, woken_by }),
            Notice::TimerSet { id, due } => recorder.set_due(task(id), trace_time(due)),
            Notice::JobTaken { id, thread, since } => recorder.take_job(task(id), thread, trace_time(since)),
            Notice::JobFinished { id, since } => recorder.finish_job(moment, task(id), trace_time(since)),
            Notice::Turn { id, turn } => recorder.set_turn(task(id), turn),
            Notice::JobPutOff { .. } => {}
        }
    }
}
