//! What the engine tells of promises: rejections, thenable jobs, and who waits for which.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use hexloop_diagnose::{Activation, Evidence, PromiseId, PromiseRecord, PromiseState};
use hexloop_trace::{MicrotaskKind, SiteId};
use rquickjs::{
    Ctx, Function, Persistent, Promise, Runtime, Value,
    promise::{self, PromiseHookType},
};

use crate::{agent::Agent, bindings::context, engine};

/// Watching keeps a promise in memory, so those that are settled and handled are let go once this many are held.
const FIRST_SWEEP: usize = 64;
const MOST_HELD: usize = 2_000;
/// Watching takes time, so it ends after this many.
const MOST_WATCHED: PromiseId = 50_000;
/// How many calls of the stack are kept with a promise.
const STACK_DEPTH: usize = 6;

struct Watched {
    promise: Persistent<Value<'static>>,
    record: PromiseRecord,
    /// The number of the callback that made it.
    callback: u64,
}

#[derive(Default)]
struct Watchlist {
    /// By the engine's identity of each promise.
    held: BTreeMap<usize, Watched>,
    held_after_sweep: usize,
    next_id: PromiseId,
    /// The promise made last, which the next function entered may belong to.
    newest: Option<usize>,
    awaited_calls: BTreeSet<Activation>,
}

/// It holds values of the engine, so [`PromiseWatch::release`] must come before the engine is dropped.
#[derive(Default)]
pub struct PromiseWatch {
    on_rejection: RefCell<Option<Persistent<Function<'static>>>>,
    list: RefCell<Watchlist>,
    callbacks: Cell<u64>,
}

impl PromiseWatch {
    pub fn attach(runtime: &Runtime, agent: &Rc<Agent>) -> Rc<Self> {
        let watch = Rc::new(Self::default());
        let (this, owner) = (watch.clone(), agent.clone());
        runtime.set_promise_hook(Some(Box::new(move |ctx, kind, promise, parent| {
            context::tell_of_promise(&ctx, &owner, &kind, &promise);
            match kind {
                PromiseHookType::Init => {
                    owner.promise_made(&promise, parent.is_object().then(|| engine::identity(&parent)));
                    this.note_new(&ctx, &owner, promise, &parent);
                }
                PromiseHookType::Resolve => {
                    owner.promise_settled(&promise, false);
                    this.note_settled(&promise);
                }
                PromiseHookType::Before => owner.name_microtask(MicrotaskKind::Thenable, None),
                PromiseHookType::After => {}
            }
        })));
        let (this, owner) = (watch.clone(), agent.clone());
        runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, handled| {
            let Some(listener) = this.on_rejection.borrow().clone().filter(|_| !owner.world.has_ended()) else {
                return;
            };
            if !handled {
                owner.promise_settled(&promise, true);
                this.note_rejected(&ctx, &promise);
            }
            owner.rejections_wait.set(true);
            let told = listener.restore(&ctx).and_then(|listener| listener.call::<_, ()>((promise, reason, handled)));
            if told.is_err() {
                // Only a full stack or a limit can stop the listener, and the engine expects no exception here.
                ctx.catch();
            }
        })));
        watch
    }

    pub fn send_rejections_to<'js>(&self, ctx: &Ctx<'js>, listener: Function<'js>) {
        self.on_rejection.replace(Some(Persistent::save(ctx, listener)));
    }

    pub fn begin_callback(&self) {
        self.callbacks.set(self.callbacks.get() + 1);
    }

    fn note_new<'js>(&self, ctx: &Ctx<'js>, agent: &Agent, promise: Value<'js>, parent: &Value<'js>) {
        let mut list = self.list.borrow_mut();
        list.credit_newest(agent.first_entered.take());
        if list.next_id >= MOST_WATCHED {
            return;
        }
        let parent = parent.is_object().then(|| engine::identity(parent));
        let parent = parent.and_then(|parent| list.held.get(&parent)).map(|parent| parent.record.id);
        if parent.is_none() && agent.statement().is_none() {
            return;
        }
        if list.held.len() >= FIRST_SWEEP.max(2 * list.held_after_sweep) {
            list.sweep(ctx, &agent.reported_rejections.borrow());
        }
        if list.held_after_sweep < MOST_HELD {
            list.newest = Some(engine::identity(&promise));
            let record = list.hold(ctx, promise, self.callbacks.get());
            record.parent = parent;
            // A promise of a package's own is not the program's to await.
            if !agent.is_in_package(ctx) {
                record.stack = agent.innermost_calls(STACK_DEPTH);
            }
        }
    }

    fn note_settled(&self, promise: &Value<'_>) {
        if let Some(watched) = self.list.borrow_mut().held.get_mut(&engine::identity(promise)) {
            watched.record.outlived_callback = watched.callback != self.callbacks.get();
        }
    }

    /// One that Node made by calling an async listener is watched from here on, so that its error can be traced.
    fn note_rejected<'js>(&self, ctx: &Ctx<'js>, promise: &Value<'js>) {
        self.note_settled(promise);
        let mut list = self.list.borrow_mut();
        if !list.held.contains_key(&engine::identity(promise)) && list.held.len() < MOST_HELD {
            list.hold(ctx, promise.clone(), self.callbacks.get());
        }
    }

    /// The identities of the watched promises that have been rejected.
    pub fn rejected(&self, ctx: &Ctx<'_>) -> Vec<usize> {
        let is_rejected =
            |watched: &Watched| watched.restore(ctx).is_some_and(|it| it.state() == promise::PromiseState::Rejected);
        self.list
            .borrow()
            .held
            .iter()
            .filter(|(_, watched)| is_rejected(watched))
            .map(|(&identity, _)| identity)
            .collect()
    }

    /// Call it when the run has ended.
    pub fn evidence(&self, ctx: &Ctx<'_>, agent: &Agent) -> Evidence {
        let mut list = self.list.take();
        list.credit_newest(agent.first_entered.take());
        let id_of = |identity| list.held.get(&identity).map(|watched| watched.record.id);
        let reported = agent.reported_rejections.take().into_iter().map(id_of).collect();
        let mut promises = Vec::new();
        for watched in list.held.into_values() {
            let Some(promise) = watched.restore(ctx) else { continue };
            let handled = engine::is_handled(&promise);
            if handled {
                list.awaited_calls.extend(watched.record.call());
            }
            let made_in_last_callback = watched.callback == self.callbacks.get();
            promises.push(PromiseRecord {
                state: state_of(&promise),
                handled,
                made_in_last_callback,
                ..watched.record
            });
        }
        promises.sort_unstable_by_key(|promise| promise.id);
        Evidence { promises, awaited_calls: list.awaited_calls, reported, suspended: agent.suspended_calls() }
    }

    pub fn release(&self) {
        self.on_rejection.take();
        self.list.take();
    }
}

impl Watchlist {
    fn hold<'js>(&mut self, ctx: &Ctx<'js>, promise: Value<'js>, callback: u64) -> &mut PromiseRecord {
        let record = PromiseRecord {
            id: self.next_id,
            parent: None,
            stack: Vec::new(),
            entered: None,
            state: PromiseState::Pending,
            handled: false,
            outlived_callback: true,
            made_in_last_callback: false,
        };
        self.next_id += 1;
        let place = self.held.entry(engine::identity(&promise));
        &mut place.or_insert(Watched { promise: Persistent::save(ctx, promise), record, callback }).record
    }

    fn credit_newest(&mut self, entered: Option<SiteId>) {
        if let Some(newest) = self.newest.take().and_then(|identity| self.held.get_mut(&identity)) {
            newest.record.entered = entered;
        }
    }

    /// A promise that was reported stays, so that its identity is not given to another.
    fn sweep(&mut self, ctx: &Ctx<'_>, reported: &[usize]) {
        self.held.retain(|identity, watched| {
            let is_done = watched
                .restore(ctx)
                .is_some_and(|it| it.state() != promise::PromiseState::Pending && engine::is_handled(&it));
            if is_done {
                self.awaited_calls.extend(watched.record.call());
            }
            !is_done || reported.contains(identity)
        });
        self.held_after_sweep = self.held.len();
    }
}

impl Watched {
    fn restore<'js>(&self, ctx: &Ctx<'js>) -> Option<Promise<'js>> {
        self.promise.clone().restore(ctx).ok()?.into_promise()
    }
}

fn state_of(promise: &Promise<'_>) -> PromiseState {
    let result = || engine::introspect::promise_result(promise).ok();
    match promise.state() {
        promise::PromiseState::Pending => PromiseState::Pending,
        promise::PromiseState::Resolved => {
            PromiseState::Fulfilled { has_value: result().is_some_and(|value| !value.is_undefined()) }
        }
        promise::PromiseState::Rejected => {
            PromiseState::Rejected { reason: result().filter(Value::is_object).map(|reason| engine::identity(&reason)) }
        }
    }
}
