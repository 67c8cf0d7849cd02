//! What the runtime and the search need of a loop, and the loops that there are.

use hexloop_trace::{Layout, Program, Rules};

use crate::{Action, BrowserLoop, CallbackId, Chooser, EventLoop, Nanos, Op, Outline, Reply};

/// An event loop: it takes what the program asks for, and says what runs next. To be searched, it must also be `Clone`
/// and `Hash`, and ask its [`Chooser`] wherever timing has a say.
pub trait Scheduler {
    fn apply(&mut self, op: Op, chooser: &mut dyn Chooser) -> Reply;

    fn next(&mut self, chooser: &mut dyn Chooser) -> Action;

    fn now(&self) -> Nanos;

    /// Its phases and queues, for the views to draw.
    fn layout(&self) -> Layout;

    /// A copy to try things on, for callers that have only a trait object.
    fn boxed_copy(&self) -> Box<dyn Scheduler>;

    /// When a waiting timer is due.
    fn timer_due(&self, _id: CallbackId) -> Option<Nanos> {
        None
    }

    /// The number of threads in its pool, if it has one.
    fn pool_size(&self) -> u32 {
        0
    }

    /// Whether anything is waiting for the clock. While nothing is, no delay can change the order of callbacks.
    fn depends_on_time(&self) -> bool {
        true
    }

    /// Whether some timing, however unlikely, could change the reply to `op` or what follows from it.
    fn timing_can_change_reply(&self, _op: Op) -> bool {
        true
    }

    /// Whether some timing, however unlikely, could change the next action. False is a promise only while this and
    /// [`timing_can_change_reply`](Self::timing_can_change_reply) have been false all along.
    fn timing_can_change_next(&self) -> bool {
        true
    }

    /// A new loop of this kind with its times left open, if there is such a thing.
    fn outline(&self, _slack_ms: u32) -> Option<Outline> {
        None
    }
}

/// Every loop that Hexloop models. It is an enum and not a trait object, because the search clones and hashes it.
#[derive(Clone, Debug, Hash)]
#[allow(clippy::large_enum_variant, reason = "a box would cost the search an allocation for each copy")]
pub enum Loop {
    Node(EventLoop),
    Browser(BrowserLoop),
}

impl Loop {
    /// The loop of the program's platform, before the entry script runs.
    pub fn of(program: &Program, rules: &Rules) -> Self {
        if program.runs_in_browser() { Self::Browser(BrowserLoop::default()) } else { Self::new(rules) }
    }

    /// Node's loop before the entry script runs.
    pub fn new(rules: &Rules) -> Self {
        Self::Node(EventLoop::with_rules(rules.of_loop()))
    }
}

/// Makes a call on whichever loop it is.
macro_rules! on_loop {
    ($any:expr, $method:ident($($argument:expr),*)) => {
        match $any {
            Loop::Node(node) => node.$method($($argument),*),
            Loop::Browser(browser) => browser.$method($($argument),*),
        }
    };
}

impl Scheduler for Loop {
    fn apply(&mut self, op: Op, chooser: &mut dyn Chooser) -> Reply {
        on_loop!(self, apply(op, chooser))
    }

    fn next(&mut self, chooser: &mut dyn Chooser) -> Action {
        on_loop!(self, next(chooser))
    }

    fn now(&self) -> Nanos {
        on_loop!(self, now())
    }

    fn layout(&self) -> Layout {
        match self {
            Self::Node(_) => Layout::node(),
            Self::Browser(_) => Layout::browser(),
        }
    }

    fn boxed_copy(&self) -> Box<dyn Scheduler> {
        Box::new(self.clone())
    }

    fn timer_due(&self, id: CallbackId) -> Option<Nanos> {
        on_loop!(self, timer_due(id))
    }

    fn pool_size(&self) -> u32 {
        match self {
            Self::Node(node) => node.pool_size(),
            Self::Browser(_) => 0,
        }
    }

    fn depends_on_time(&self) -> bool {
        on_loop!(self, depends_on_time())
    }

    fn timing_can_change_reply(&self, op: Op) -> bool {
        on_loop!(self, timing_can_change_reply(op))
    }

    fn timing_can_change_next(&self) -> bool {
        on_loop!(self, timing_can_change_next())
    }

    fn outline(&self, slack_ms: u32) -> Option<Outline> {
        match self {
            Self::Node(node) => node.outline(slack_ms),
            Self::Browser(_) => None,
        }
    }
}
