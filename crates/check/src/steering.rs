//! A loop whose choices a strategy makes as the program runs. It writes them down as a plan and as a schedule.

use std::{cell::RefCell, collections::BTreeMap, mem, rc::Rc};

use hexloop_core::{
    Action, CallbackId, ChoiceKind, ChoicePoint, Chooser, Loop, Nanos, Notice, Op, Place, Reply, START, Scheduler,
    Trail,
};
use hexloop_trace::{Departure, Layout, Schedule, ThreadName};

use crate::plan::{Class, Key, Move, Plan, Point, Strategy, mix};

/// An unref'd timer this long is taken for one of Node's own, such as a keep-alive timeout. No delay aims at it.
const HOUSEKEEPING_MS: u32 = 3000;
const MOST_POINTS_LISTED: usize = 5000;

/// What one run met and chose.
#[derive(Clone, Default)]
pub struct Course {
    pub plan: Plan,
    pub schedule: Schedule,
    /// For each move of the plan, the index of the journal entry in which it was made.
    pub entries: Vec<usize>,
    pub points: Vec<Point>,
    /// The delay of each of the program's own timers, in milliseconds.
    pub timers: BTreeMap<CallbackId, u32>,
    /// From the start to the last pool job or timer of the program's own, in microseconds.
    pub busy_micros: u64,
    /// From the start to the end of the last delay.
    pub delayed_micros: u64,
    pub callbacks: u64,
    /// When the first callbacks of the loop began, in microseconds from the start.
    pub callback_times: Vec<u64>,
    pub has_sockets: bool,
    pub has_threads: bool,
    /// Whether another timing or other random values could have changed anything.
    pub could_differ: bool,
}

impl Course {
    /// Whether it sets timers, and draws no random value that might be the delay of one.
    pub fn has_fixed_waits(&self) -> bool {
        !self.timers.is_empty() && self.points.iter().all(|point| point.class != Class::Random)
    }
}

#[derive(Clone, Copy, Default)]
struct Name {
    key: Key,
    chain: Key,
    is_job: bool,
    /// How long it takes if nothing delays it.
    nanos: Nanos,
}

pub struct Helm {
    strategy: Box<dyn Strategy>,
    trail: Trail,
    pub course: Course,
    names: BTreeMap<CallbackId, Name>,
    /// The callback that ran last. Its ticks and microtasks count as part of it.
    running: Name,
    children: u64,
    /// How many points of each kind have come since it began.
    asked: BTreeMap<u8, u64>,
    next_timer_is_io: bool,
    /// The name of the point that comes next, if it belongs to one of several threads.
    next_thread_point: Option<Name>,
    /// How many points of each kind each thread has had.
    asked_by_thread: BTreeMap<Key, u64>,
    entry: usize,
    now: Nanos,
}

impl Helm {
    pub fn new(strategy: Box<dyn Strategy>, code: &str) -> Self {
        Self {
            strategy,
            trail: Trail::new(code),
            course: Course::default(),
            names: BTreeMap::new(),
            running: Name::default(),
            children: 0,
            asked: BTreeMap::new(),
            next_timer_is_io: false,
            next_thread_point: None,
            asked_by_thread: BTreeMap::new(),
            entry: 0,
            now: START,
        }
    }

    fn micros(&self) -> u64 {
        (self.now - START) / 1000
    }

    fn before(&mut self, op: Op) {
        match op {
            Op::StartTimer { id, delay_ms, .. } => {
                self.name(id, None);
                self.course.timers.insert(id, delay_ms);
            }
            Op::Enqueue { id, place } => {
                self.name(id, Some(place));
                self.course.has_sockets |= matches!(place, Place::Socket(_));
            }
            Op::SetRef { id, refed: false } if self.course.timers.get(&id) >= Some(&HOUSEKEEPING_MS) => {
                self.course.timers.remove(&id);
            }
            Op::Cancel(id) => _ = self.names.remove(&id),
            Op::Choose { kind, thread } => self.name_thread_point(kind, thread),
            Op::Draw => self.course.could_differ = true,
            Op::StandsForIo => {
                self.next_timer_is_io = true;
                self.course.could_differ = true;
            }
            _ => {}
        }
    }

    fn name(&mut self, id: CallbackId, place: Option<Place>) {
        let key = mix(self.running.key, self.children);
        let chain = if self.children == 0 { self.running.chain } else { key };
        self.children += 1;
        let nanos = match place {
            Some(Place::Pool { duration: nanos, .. } | Place::Poll { delay: nanos }) => nanos,
            _ => 0,
        };
        self.names.insert(id, Name { key, chain, is_job: matches!(place, Some(Place::Pool { .. })), nanos });
    }

    /// Each thread counts its own points, so that a delay in one does not rename those of another.
    fn name_thread_point(&mut self, kind: ChoiceKind, thread: ThreadName) {
        let chain = match thread {
            ThreadName::Main => mix(0, u64::MAX),
            ThreadName::Worker(number) => mix(1, number.into()),
            ThreadName::Child(number) => mix(2, number.into()),
        };
        let asked = self.asked_by_thread.entry(mix(chain, kind as u64)).or_default();
        *asked += 1;
        self.next_thread_point = Some(Name { key: mix(chain, *asked), chain, ..Name::default() });
        self.course.has_threads = true;
    }

    fn begin(&mut self, id: CallbackId) {
        self.running = self.names.remove(&id).unwrap_or_default();
        self.children = 0;
        self.asked.clear();
        self.course.callbacks += 1;
        if self.course.callback_times.len() < MOST_POINTS_LISTED {
            self.course.callback_times.push(self.micros());
        }
        if self.running.is_job || self.course.has_threads || self.course.timers.contains_key(&id) {
            self.course.busy_micros = self.micros();
        }
    }

    /// None where a kind with no slack does all that this one can, and for a timer that is only a timer.
    fn class_of(&mut self, kind: ChoiceKind) -> Option<Class> {
        match kind {
            ChoiceKind::JobDelay | ChoiceKind::EventDelay | ChoiceKind::ThreadDelay => Some(Class::Io),
            ChoiceKind::ThreadHaste => Some(Class::Quirk),
            ChoiceKind::WaitLength => mem::take(&mut self.next_timer_is_io).then_some(Class::Wait),
            ChoiceKind::Stall => Some(Class::Stall),
            ChoiceKind::Random => Some(Class::Random),
            ChoiceKind::FirstUse
            | ChoiceKind::LoopStart
            | ChoiceKind::Wake
            | ChoiceKind::EngineTask
            | ChoiceKind::Frame
            | ChoiceKind::IdlePeriod
            | ChoiceKind::Loading
            | ChoiceKind::EarlyWork => Some(Class::Quirk),
            _ => None,
        }
    }

    fn point(&mut self, choice: &ChoicePoint<'_>, class: Class) -> Point {
        let kind = choice.kind;
        let (owner, count) =
            match self.next_thread_point.take().or(choice.subject.and_then(|id| self.names.get(&id).copied())) {
                Some(subject) => (subject, 0),
                None => {
                    let asked = self.asked.entry(kind as u8).or_default();
                    *asked += 1;
                    (self.running, *asked)
                }
            };
        let due_micros = self.micros() + owner.nanos / 1000;
        Point { key: mix(mix(!owner.key, kind as u64), count), kind, class, chain: owner.chain, due_micros }
    }

    fn choose(&mut self, choice: &ChoicePoint<'_>) -> u32 {
        let number = self.trail.next_point(choice.kind);
        self.trail.pass(choice.kind);
        let Some(class) = self.class_of(choice.kind) else { return 0 };
        let point = self.point(choice, class);
        if self.course.points.len() < MOST_POINTS_LISTED {
            self.course.points.push(point);
        }
        let answer = self.strategy.answer(point, choice);
        if answer == 0 || !choice.accepts(answer) {
            return 0;
        }
        let ends = self.micros() + point.micros_of(answer);
        let course = &mut self.course;
        course.plan.0.push(Move { point, answer });
        course.entries.push(self.entry);
        course.schedule.departures.push(Departure { point: number, answer });
        course.schedule.fingerprint = self.trail.fingerprint();
        course.delayed_micros = course.delayed_micros.max(ends);
        answer
    }
}

/// Answers by the helm, and passes the loop's notices on to the runtime.
struct Steer<'a> {
    helm: &'a mut Helm,
    runtime: &'a mut dyn Chooser,
}

impl Chooser for Steer<'_> {
    fn choose(&mut self, choice: &ChoicePoint<'_>) -> u32 {
        self.helm.choose(choice)
    }

    fn observe(&mut self, at: Nanos, notice: Notice) {
        self.runtime.observe(at, notice);
    }
}

pub struct Steered {
    pub event_loop: Loop,
    pub helm: Rc<RefCell<Helm>>,
}

impl Scheduler for Steered {
    fn apply(&mut self, op: Op, runtime: &mut dyn Chooser) -> Reply {
        let helm = &mut *self.helm.borrow_mut();
        helm.course.could_differ = helm.course.could_differ || self.event_loop.timing_can_change_reply(op);
        helm.before(op);
        let reply = self.event_loop.apply(op, &mut Steer { helm, runtime });
        helm.entry += 1;
        helm.now = self.now();
        reply
    }

    fn next(&mut self, runtime: &mut dyn Chooser) -> Action {
        let helm = &mut *self.helm.borrow_mut();
        helm.course.could_differ = helm.course.could_differ || self.event_loop.timing_can_change_next();
        let action = self.event_loop.next(&mut Steer { helm, runtime });
        helm.entry += 1;
        helm.now = self.now();
        if let Action::Run(id) = action {
            helm.begin(id);
        }
        action
    }

    fn now(&self) -> Nanos {
        self.event_loop.now()
    }

    fn layout(&self) -> Layout {
        self.event_loop.layout()
    }

    fn boxed_copy(&self) -> Box<dyn Scheduler> {
        self.event_loop.boxed_copy()
    }

    fn timer_due(&self, id: CallbackId) -> Option<Nanos> {
        self.event_loop.timer_due(id)
    }

    fn pool_size(&self) -> u32 {
        self.event_loop.pool_size()
    }
}
