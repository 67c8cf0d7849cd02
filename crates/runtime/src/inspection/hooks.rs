//! Implements the hooks that only a run that looks at values has. [`Hook`] documents them.

use hexloop_instrument::Hook;
use rquickjs::Ctx;

use super::{
    Inspector,
    log::Logging,
    scopes::{Scope, ScopeId},
    stores,
};
use crate::{
    agent::Agent,
    engine::{Arguments, Returned},
    hooks::Native,
};

/// The token of a scope that is not kept.
const NO_SCOPE: Returned = Returned::Number(-1.0);

pub fn native(hook: Hook) -> Option<Native> {
    Some(match hook {
        Hook::Scope => |agent, args| {
            let Some(inspector) = agent.inspector.get() else { return Ok(NO_SCOPE) };
            let scope = open_scope(agent, inspector, &args).inspect(|&id| stores::note_opening(agent, inspector, id));
            let token = scope.map_or(NO_SCOPE, |id| Returned::Number(id.into()));
            inspector.hold(false);
            inspector.catch_up(agent);
            agent.check_running().map(|()| token)
        },
        Hook::Read => |agent, args| {
            log(agent, args.id(0), |log, ctx| log.read(args.id(1), scope_at(&args, 2), &args.value(3, ctx)));
            Ok(Returned::Argument(3))
        },
        Hook::Holder => |agent, args| {
            log(agent, args.id(0), |log, ctx| log.holder(args.id(1), &args.value(2, ctx)));
            Ok(Returned::Argument(2))
        },
        Hook::Key => |agent, args| {
            log(agent, args.id(0), |log, ctx| log.key(args.id(1), &args.value(2, ctx)));
            Ok(Returned::Argument(2))
        },
        Hook::Did => |agent, args| {
            for at in (2..args.count()).step_by(3) {
                log(agent, args.id(1), |log, ctx| {
                    log.did(args.id(at), scope_at(&args, at + 1), &args.value(at + 2, ctx), &args.value(0, ctx))
                });
            }
            Ok(Returned::Argument(0))
        },
        _ => return None,
    })
}

fn scope_at(args: &Arguments<'_>, index: usize) -> Option<ScopeId> {
    args.number(index).filter(|&token| token >= 0.0).map(|token| token as ScopeId)
}

/// None in a busy wait, which may open any number of scopes within one step.
fn open_scope(agent: &Agent, inspector: &Inspector, args: &Arguments<'_>) -> Option<ScopeId> {
    let (file, plan, call) = (args.id(0), args.id(1), agent.call_with_token(args.id(4)));
    agent.world.sources().values(file)?.scopes.get(plan as usize)?;
    let mut scopes = inspector.scopes.borrow_mut();
    if agent.is_spinning() {
        scopes.forget(call?, plan);
        return None;
    }
    let parent = scope_at(args, 2).filter(|&parent| scopes.get(parent).is_some());
    Some(scopes.open(Scope { file, plan, parent, call, reader: args.keep_object(3, &agent.engine)? }))
}

fn log(agent: &Agent, file: u32, note: impl FnOnce(&mut Logging<'_>, &Ctx<'_>) -> Option<()>) {
    let Some(inspector) = agent.inspector.get().filter(|_| !agent.world.is_looking.get()) else { return };
    let (mut log, scopes, sources) = (inspector.log.borrow_mut(), inspector.scopes.borrow(), agent.world.sources());
    if log.admits(agent) {
        let step = inspector.latest_step(agent);
        let mut logging = Logging { log: &mut log, agent, scopes: &scopes, sources: &sources, file, step };
        agent.engine.with_ctx(|ctx| note(&mut logging, &ctx));
    }
}
