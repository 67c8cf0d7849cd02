//! The natives behind the JavaScript library, one group to a file. `js/types/` declares each group.

pub mod context;
mod crypto;
mod event_loop;
mod file_uses;
mod host;
mod input;
mod language;
mod markup;
mod named;
mod network;
mod page;
#[cfg(not(target_arch = "wasm32"))]
mod project;
mod source;
mod threads;
mod url;
mod values;
mod zlib;

use std::rc::Rc;

use rquickjs::{Ctx, Exception, Object};

use crate::agent::Agent;

/// What `binding(name)` gives.
pub fn load<'js>(ctx: &Ctx<'js>, name: &str, agent: &Rc<Agent>) -> rquickjs::Result<Object<'js>> {
    let install = match name {
        "context" => context::install,
        "crypto" => crypto::install,
        "fileUses" => file_uses::install,
        "host" => host::install,
        "input" => input::install,
        "language" => language::install,
        "loop" => event_loop::install,
        "network" => network::install,
        "markup" => markup::install,
        "page" => page::install,
        #[cfg(not(target_arch = "wasm32"))]
        "project" => project::install,
        "source" => source::install,
        "threads" => threads::install,
        "url" => url::install,
        "values" => values::install,
        "zlib" => zlib::install,
        _ => return Err(Exception::throw_internal(ctx, &format!("no binding {name}"))),
    };
    let exports = Object::new(ctx.clone())?;
    install(&exports, agent)?;
    Ok(exports)
}

/// Defines natives that use the agent: `natives!(exports, agent, { "name" => |arguments| body, … })`.
macro_rules! natives {
    ($exports:ident, $agent:ident, { $($name:literal => $closure:expr,)* }) => {$({
        let $agent = $agent.clone();
        $exports.set($name, rquickjs::Function::new($exports.ctx().clone(), $closure)?)?;
    })*};
}
pub(crate) use natives;
