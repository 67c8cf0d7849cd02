//! The loop of a worker or a child process. The main thread's schedule makes its choices.

use std::rc::Rc;

use hexloop_core::{Action, CallbackId, ChoiceKind, ChoicePoint, Chooser, Loop, Nanos, Notice, Op, Reply, Scheduler};
use hexloop_trace::Layout;

use super::Link;

pub struct ThreadLoop {
    pub core: Loop,
    pub link: Rc<Link>,
}

/// Answers from the log or the schedule, and passes the loop's notices on to the runtime.
struct Forward<'a> {
    link: &'a Link,
    runtime: &'a mut dyn Chooser,
}

impl Chooser for Forward<'_> {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        // Delays of any length cover what the remaining kinds can do.
        let kind = match point.kind {
            ChoiceKind::Random | ChoiceKind::JobDelay => point.kind,
            ChoiceKind::Stall => ChoiceKind::ThreadDelay,
            ChoiceKind::FirstUse | ChoiceKind::LoopStart => ChoiceKind::ThreadHaste,
            _ => return 0,
        };
        let link = self.link;
        match link.is_live() {
            true => link.remember(link.threads.choose(kind, link.id, None)),
            false if link.is_given_up.get() => 0,
            false => link.recall().unwrap_or(0),
        }
    }

    fn observe(&mut self, at: Nanos, notice: Notice) {
        self.runtime.observe(at, notice);
    }
}

impl Scheduler for ThreadLoop {
    fn apply(&mut self, op: Op, runtime: &mut dyn Chooser) -> Reply {
        self.core.apply(op, &mut Forward { link: &self.link, runtime })
    }

    fn next(&mut self, runtime: &mut dyn Chooser) -> Action {
        self.core.next(&mut Forward { link: &self.link, runtime })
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
