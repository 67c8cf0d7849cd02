//! What belongs to one thread: its engine, loop, callbacks, call stack and local time. The driver, the hooks and the
//! natives share it. It holds no JavaScript value.

mod awaiters;
mod blocking;
mod call_stack;
mod callbacks;
mod calls;
mod core_link;
mod file_uses;
mod frames;
mod holds;
mod io_waits;
mod output;
mod packages;
mod privacy;
mod promises;
mod random;
mod recursion;
mod requests;
mod short_cuts;
mod stopping;
mod threads;

use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
};

use hexloop_core::{CallbackId, Scheduler};
use hexloop_trace::SiteId;

use crate::{
    engine::{Handle, Kept},
    inspection::Inspector,
    world::{FinalState, World, trace_time},
};
pub use awaiters::Awaiter;
pub use call_stack::Call;
pub use callbacks::Callback;
pub use calls::Caller;
use core_link::CoreLink;
pub use recursion::Question;
pub use short_cuts::CountedLoop;

pub struct Agent {
    pub world: Rc<World>,
    pub engine: Handle,
    /// Whether a promise was rejected, or handled late, since rejections were last reported.
    pub rejections_wait: Cell<bool>,
    /// The identities of the promises that were reported as unhandled rejections, in order.
    pub reported_rejections: RefCell<Vec<usize>>,
    /// The first function entered since a promise was last made.
    pub first_entered: Cell<Option<SiteId>>,
    /// The pool jobs whose work the library must do now, ahead of their callbacks.
    pub early_work: Cell<Vec<CallbackId>>,
    /// Set in a run that looks at values.
    pub inspector: OnceCell<Rc<Inspector>>,
    /// Set from the start in a worker or a child process, and in the main thread once it needs one.
    pub link: OnceCell<Rc<crate::threads::Link>>,
    draws: Cell<u32>,
    /// Follows promises for `AsyncLocalStorage`, once the program uses that.
    pub context_listener: Cell<Option<Kept>>,
    /// Tells the inspector of this thread's stores, once it has any.
    pub store_watcher: Cell<Option<Kept>>,
    core: CoreLink,
    callbacks: RefCell<callbacks::Callbacks>,
    stack: RefCell<call_stack::CallStack>,
    has_overflowed: Cell<bool>,
    offered_receiver: Cell<Option<Kept>>,
    awaiters: RefCell<awaiters::Awaiters>,
    blocking: RefCell<blocking::Blocking>,
    privacy: RefCell<privacy::Privacy>,
    recursions: RefCell<recursion::Recursions>,
}

impl Agent {
    pub fn new(world: Rc<World>, engine: Handle, event_loop: Box<dyn Scheduler>) -> Self {
        Self {
            core: CoreLink::new(&world, event_loop),
            world,
            engine,
            rejections_wait: Cell::new(false),
            reported_rejections: RefCell::default(),
            first_entered: Cell::new(None),
            early_work: Cell::default(),
            inspector: OnceCell::new(),
            link: OnceCell::new(),
            draws: Cell::new(0),
            context_listener: Cell::new(None),
            store_watcher: Cell::new(None),
            callbacks: RefCell::default(),
            stack: RefCell::default(),
            has_overflowed: Cell::new(false),
            offered_receiver: Cell::new(None),
            awaiters: RefCell::default(),
            blocking: RefCell::default(),
            privacy: RefCell::default(),
            recursions: RefCell::default(),
        }
    }

    /// Lets a run that looks at values do so, if the step that it waits for has been recorded.
    pub fn let_inspector_look(&self) {
        if let Some(inspector) = self.inspector.get() {
            inspector.catch_up(self);
        }
    }

    /// See [`Inspector::hold`].
    pub fn hold_inspector(&self, is_held: bool) {
        if let Some(inspector) = self.inspector.get() {
            inspector.hold(is_held);
        }
    }

    /// Call it once the run has ended.
    pub fn finish(&self) -> FinalState {
        if self.world.recorder.borrow().has_steps() {
            self.record_unseen_pool_work();
        }
        FinalState {
            duration: trace_time(self.now()),
            pool_size: self.core.event_loop.borrow().pool_size(),
            read_clock: self.clock_reads() > 0,
        }
    }
}
