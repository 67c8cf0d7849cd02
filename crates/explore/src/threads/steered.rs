//! A loop that follows a plan. A plan names a point by its thread, so a delay in one thread moves no other's points.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use hexloop_core::{
    Action, Alternative, CallbackId, ChoiceKind, ChoicePoint, Chooser, Nanos, Notice, Op, Reply, Scheduler, Trail,
};
use hexloop_trace::{Layout, ThreadName};

use crate::timing::KnownDeparture;

/// The kinds that are varied. Delays of any length cover what the rest can do.
const KINDS: [ChoiceKind; 7] = [
    ChoiceKind::ThreadDelay,
    ChoiceKind::ThreadHaste,
    ChoiceKind::Stall,
    ChoiceKind::JobDelay,
    ChoiceKind::Random,
    ChoiceKind::FirstUse,
    ChoiceKind::LoopStart,
];
/// Of each kind in each thread. A busy wait has thousands, and the first few stand for them all.
const MOST_POINTS: u32 = 60;

/// A thread, a place in [`KINDS`], and how many such points the thread has had before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name((u8, u32), usize, u32);

impl Name {
    fn new(thread: ThreadName, kind: ChoiceKind, count: u32) -> Option<Self> {
        let thread = match thread {
            ThreadName::Main => (0, 0),
            ThreadName::Worker(number) => (1, number),
            ThreadName::Child(number) => (2, number),
        };
        Some(Self(thread, KINDS.iter().position(|&varied| varied == kind)?, count))
    }

    /// The point at which a thread that has had `count` such points may be held up.
    pub fn of_delay(thread: ThreadName, count: u32) -> Self {
        Self::new(thread, ChoiceKind::ThreadDelay, count).expect("delays are varied")
    }

    pub fn kind(self) -> ChoiceKind {
        KINDS[self.1]
    }
}

pub type Plan = BTreeMap<Name, u32>;

#[derive(Clone, Copy)]
pub struct Point {
    pub name: Name,
    /// Whether it decides when a worker or a child process begins.
    pub is_start_up: bool,
}

/// What one run met and chose.
#[derive(Default)]
pub struct Course {
    pub points: Vec<Point>,
    /// The part of the plan that was used.
    pub plan: Plan,
    pub departures: Vec<KnownDeparture>,
}

pub struct Steered {
    core: Box<dyn Scheduler>,
    helm: Helm,
}

struct Helm {
    plan: Plan,
    trail: Trail,
    /// The index of the journal entry that is being made.
    entry: usize,
    counts: BTreeMap<Name, u32>,
    course: Rc<RefCell<Course>>,
}

/// The thread whose choices an operation of the main thread's loop makes.
pub fn thread_of(op: Option<Op>) -> ThreadName {
    if let Some(Op::Choose { thread, .. }) = op { thread } else { ThreadName::Main }
}

impl Steered {
    pub fn new(core: Box<dyn Scheduler>, plan: Plan, trail: Trail) -> (Self, Rc<RefCell<Course>>) {
        let course = Rc::<RefCell<Course>>::default();
        (Self { core, helm: Helm { plan, trail, entry: 0, counts: BTreeMap::new(), course: course.clone() } }, course)
    }
}

/// Answers by the plan, and passes the loop's notices on to the runtime.
struct Steer<'a> {
    helm: &'a mut Helm,
    thread: ThreadName,
    runtime: &'a mut dyn Chooser,
}

impl Chooser for Steer<'_> {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        let helm = &mut *self.helm;
        let number = helm.trail.next_point(point.kind);
        helm.trail.pass(point.kind);
        let Some(first) = Name::new(self.thread, point.kind, 0) else { return 0 };
        let count = helm.counts.entry(first).or_default();
        let name = Name(first.0, first.1, *count);
        *count += 1;

        let mut course = helm.course.borrow_mut();
        if name.2 < MOST_POINTS {
            let is_of_start = matches!(point.kind, ChoiceKind::ThreadDelay | ChoiceKind::ThreadHaste);
            course
                .points
                .push(Point { name, is_start_up: is_of_start && name.2 == 0 && self.thread != ThreadName::Main });
        }
        let Some(&answer) = helm.plan.get(&name).filter(|&&answer| answer > 0 && point.accepts(answer)) else {
            return 0;
        };
        let alternative = Alternative { answer, slack_ms: 0, subject: None, sooner: false };
        course.plan.insert(name, answer);
        course.departures.push(KnownDeparture {
            entry: helm.entry,
            ..KnownDeparture::new(point.kind, alternative, number, helm.trail)
        });
        answer
    }

    fn observe(&mut self, at: Nanos, notice: Notice) {
        self.runtime.observe(at, notice);
    }
}

impl Scheduler for Steered {
    fn apply(&mut self, op: Op, runtime: &mut dyn Chooser) -> Reply {
        let reply = self.core.apply(op, &mut Steer { helm: &mut self.helm, thread: thread_of(Some(op)), runtime });
        self.helm.entry += 1;
        reply
    }

    fn next(&mut self, runtime: &mut dyn Chooser) -> Action {
        let action = self.core.next(&mut Steer { helm: &mut self.helm, thread: ThreadName::Main, runtime });
        self.helm.entry += 1;
        action
    }

    fn now(&self) -> Nanos {
        self.core.now()
    }

    fn layout(&self) -> Layout {
        self.core.layout()
    }

    fn boxed_copy(&self) -> Box<dyn Scheduler> {
        self.core.boxed_copy()
    }

    fn timer_due(&self, id: CallbackId) -> Option<Nanos> {
        self.core.timer_due(id)
    }

    fn pool_size(&self) -> u32 {
        self.core.pool_size()
    }
}
