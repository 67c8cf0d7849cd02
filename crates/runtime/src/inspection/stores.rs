//! The stores of `AsyncLocalStorage`. `js/node/async_hooks/losses.js` knows them, and works out where one was lost.

use hexloop_trace::{CallId, LostStore, Store};
use rquickjs::{Array, Ctx, Function, Object, Value};

use super::{Inspector, scopes::ScopeId, snapshot::Reader};
use crate::{agent::Agent, engine::properties};

const UNNAMED_STORAGE: &str = "(storage)";

pub(super) fn note_opening(agent: &Agent, inspector: &Inspector, id: ScopeId) {
    if agent.store_watcher.get().is_none() {
        return;
    }
    let number = |scope: Option<ScopeId>| scope.map_or(-1.0, f64::from);
    let arguments = {
        let scopes = inspector.scopes.borrow();
        let scope = &scopes.all[id as usize];
        let is_call = scope.call.and_then(|call| scopes.own(call)) == Some(id);
        let caller = scope.call.and_then(|call| agent.world.recorder.borrow().caller_of(call));
        (id, number(scope.parent), number(caller.and_then(|call| scopes.own(call))), is_call)
    };
    agent.engine.with_ctx(|ctx| {
        if watcher_method(&ctx, agent, "opens").is_some_and(|opens| opens.call::<_, ()>(arguments).is_err()) {
            // The stack is full, or the run has ended. The scope then counts as one with no store.
            ctx.catch();
        }
    });
}

fn watcher_method<'js>(ctx: &Ctx<'js>, agent: &Agent, name: &str) -> Option<Function<'js>> {
    agent.engine.kept(ctx, agent.store_watcher.get()?).into_object()?.get(name).ok()
}

impl<'js> Reader<'_, 'js> {
    /// Those of the innermost call. A storage is named after the first of `variables` that holds it.
    pub fn stores(&self, call: CallId, variables: &[(&str, &Option<Value<'js>>)]) -> Option<Vec<Store>> {
        let listed: Array<'js> =
            watcher_method(self.ctx, self.agent, "storesIn")?.call((self.scopes.own(call)?,)).ok()?;
        let mut stores = Vec::new();
        for found in listed.iter::<Object<'js>>() {
            let found = found.ok()?;
            let storage: Value<'js> = found.get("storage").ok()?;
            let holder =
                variables.iter().find(|(_, it)| it.as_ref().is_some_and(|it| properties::is_same(it, &storage)));
            stores.push(Store {
                storage: holder.map_or(UNNAMED_STORAGE, |(name, _)| name).to_owned(),
                value: self.preview(&found.get("store").ok()?),
                lost: found.get("loss").ok().and_then(|loss| self.loss(&loss)),
            });
        }
        Some(stores)
    }

    fn loss(&self, loss: &Object<'js>) -> Option<LostStore> {
        let call_of = |key: &str| self.scopes.get(loss.get(key).ok()?)?.call;
        let value = self.preview(&loss.get("store").ok()?);
        Some(LostStore { value, maker: call_of("maker")?, callback: call_of("callback")? })
    }
}
