//! What the engine tells of promises: rejections, thenable jobs, and promises that never settle.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use hexloop_trace::{MicrotaskKind, Note, SiteId};
use rquickjs::{
    Ctx, Function, Persistent, Runtime, Value,
    promise::{PromiseHookType, PromiseState},
};

use crate::{engine, session::Session};

/// Only this many of a run's promises are watched, since watching keeps them in memory.
const WATCHED_PROMISES: usize = 1000;

struct Watched {
    promise: Persistent<Value<'static>>,
    site: SiteId,
    has_callbacks: bool,
}

/// It holds values of the engine, so [`PromiseWatch::release`] must come before the engine is dropped.
#[derive(Default)]
pub struct PromiseWatch {
    on_rejection: RefCell<Option<Persistent<Function<'static>>>>,
    /// The program's promises that were not made by `then`.
    watched: RefCell<BTreeMap<usize, Watched>>,
}

impl PromiseWatch {
    pub fn attach(runtime: &Runtime, session: &Rc<Session>) -> Rc<Self> {
        let watch = Rc::new(Self::default());
        let (this, owner) = (watch.clone(), session.clone());
        runtime.set_promise_hook(Some(Box::new(move |ctx, kind, promise, parent| match kind {
            PromiseHookType::Init => this.note_new(&ctx, promise, &parent, owner.statement()),
            PromiseHookType::Before => owner.name_microtask(MicrotaskKind::Thenable, None),
            _ => {}
        })));
        let (this, owner) = (watch.clone(), session.clone());
        runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, handled| {
            let Some(listener) = this.on_rejection.borrow().clone().filter(|_| !owner.is_stopped()) else { return };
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

    fn note_new<'js>(&self, ctx: &Ctx<'js>, promise: Value<'js>, parent: &Value<'js>, site: Option<SiteId>) {
        let mut watched = self.watched.borrow_mut();
        if parent.is_object() {
            watched.entry(engine::identity(parent)).and_modify(|parent| parent.has_callbacks = true);
        } else if let Some(site) = site.filter(|_| watched.len() < WATCHED_PROMISES) {
            let key = engine::identity(&promise);
            watched.insert(key, Watched { promise: Persistent::save(ctx, promise), site, has_callbacks: false });
        }
    }

    /// In source order.
    pub fn never_settled(&self, ctx: &Ctx<'_>) -> Vec<Note> {
        let is_pending = |watched: &&Watched| {
            let promise = watched.promise.clone().restore(ctx).ok().and_then(Value::into_promise);
            watched.has_callbacks && promise.is_some_and(|promise| promise.state() == PromiseState::Pending)
        };
        let mut sites: Vec<_> = self.watched.borrow().values().filter(is_pending).map(|watched| watched.site).collect();
        sites.sort_unstable();
        sites.into_iter().map(|site| Note::NeverSettled { site }).collect()
    }

    pub fn release(&self) {
        self.on_rejection.take();
        self.watched.take();
    }
}
