//! Standard input as the visitor types it.

use std::rc::Rc;

use hexloop_trace::{Ending, HoldKind, MAIN_THREAD, Note, OpenHandle};
use rquickjs::Object;

use super::natives;
use crate::{agent::Agent, world::trace_time};

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    let typed = agent.world.program.settings.typed_input.as_deref().unwrap_or_default();
    exports.set("lines", typed.iter().map(|typed| typed.line.clone()).collect::<Vec<_>>())?;
    exports.set("pauses", typed.iter().map(|typed| typed.pause_ms).collect::<Vec<_>>())?;
    natives!(exports, agent, {
        "isTyped" => move || {
            // The visitor types for the main thread alone.
            if agent.link.get().is_some_and(|link| link.id != MAIN_THREAD) {
                return false;
            }
            let settings = &agent.world.program.settings;
            if settings.typed_input.is_none() && settings.site_url.is_some() {
                agent.world.note(Note::EmptyInput);
            }
            settings.typed_input.is_some()
        },
        "noteAwaited" => move || agent.world.note(Note::AwaitedInput { since: trace_time(agent.now()), blocks: false }),
        "block" => move || -> rquickjs::Result<()> {
            agent.world.note(Note::AwaitedInput { since: trace_time(agent.now()), blocks: true });
            let open = vec![OpenHandle { kind: HoldKind::Input, label: String::new(), site: agent.site() }];
            Err(agent.stop(Ending::Waiting { open }))
        },
    });
    Ok(())
}
