//! What `js/node/async_hooks/promises.js` needs to carry a store across promises. Until it listens, none of this runs.

use std::rc::Rc;

use hexloop_instrument::Insight;
use hexloop_trace::Queue;
use rquickjs::{Ctx, Function, Object, Promise, Value, function::IntoArgs, promise::PromiseHookType};

use super::natives;
use crate::{
    agent::Agent,
    engine::{self, PromiseJob},
};

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    exports.set("isInspected", agent.inspector.get().is_some_and(|it| it.insight() == Insight::Variables))?;
    natives!(exports, agent, {
        "watchStores" => move |watcher: Value<'js>| agent.store_watcher.set(Some(agent.engine.keep(&watcher))),
        "listen" => move |listener: Value<'js>| agent.context_listener.set(Some(agent.engine.keep(&listener))),
        "isInMicrotask" => move || agent.running_queue() == Queue::Microtask,
        "beginEpoch" => move |epoch| agent.world.recorder.borrow_mut().begin_epoch(epoch),
    });
    let replace = |promise: Promise<'js>, replace: Function<'js>| engine::replace_handlers(&promise, &replace);
    exports.set("replaceHandlers", Function::new(exports.ctx().clone(), replace)?)
}

/// Passes on what the engine's promise hook was told.
pub fn tell_of_promise<'js>(ctx: &Ctx<'js>, agent: &Agent, event: &PromiseHookType, promise: &Value<'js>) {
    let method = match event {
        PromiseHookType::Init => "made",
        PromiseHookType::Resolve => "fulfilled",
        PromiseHookType::Before => "followsThenable",
        PromiseHookType::After => return,
    };
    tell(ctx, agent, method, || (promise.clone(),));
}

/// Says in which epoch the microtask that is about to run was queued, and whether it resumes an `await`.
pub fn tell_of_microtask(ctx: &Ctx<'_>, agent: &Agent) {
    tell(ctx, agent, "beginsMicrotask", || {
        let is_await = matches!(agent.engine.next_promise_job(ctx), Some(PromiseJob::Reaction { derived: None, .. }));
        (agent.world.recorder.borrow().epoch_of_next_job(), is_await)
    });
}

fn tell<'js, T: IntoArgs<'js>>(ctx: &Ctx<'js>, agent: &Agent, method: &str, arguments: impl FnOnce() -> T) {
    let Some(listener) = agent.context_listener.get().filter(|_| !agent.world.has_ended()) else { return };
    let method =
        agent.engine.kept(ctx, listener).get::<Object<'js>>().and_then(|it| it.get::<_, Function<'js>>(method));
    if method.and_then(|method| method.call::<_, ()>(arguments())).is_err() {
        // Only a full stack or a limit can stop the listener, and the engine expects no exception here.
        ctx.catch();
    }
}
