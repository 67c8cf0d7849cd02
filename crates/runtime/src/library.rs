//! The JavaScript half of Node's API: the files under `js/`, each loaded on first use.

// Each way of keeping the files gives `size`, the length of a file as written, and `evaluate`.
#[cfg_attr(precompiled_library, path = "library/precompiled.rs")]
#[cfg_attr(all(not(precompiled_library), feature = "hosted-library"), path = "library/hosted.rs")]
#[cfg_attr(all(not(precompiled_library), not(feature = "hosted-library")), path = "library/embedded.rs")]
pub mod files;
#[cfg_attr(precompiled_library, expect(dead_code, reason = "the build script has used it"))]
mod script;

use std::rc::Rc;

use rquickjs::{Ctx, Exception, Function, Object, Value};

pub use self::script::FILE_PREFIX;
use crate::{agent::Agent, bindings};

/// Loading a library file costs about as much as one statement for each of this many bytes.
const BYTES_PER_STATEMENT: usize = 10;

/// Runs `js/boot.js`, which sets up the globals and gives the functions that the driver calls.
pub fn boot<'js>(ctx: &Ctx<'js>, agent: &Rc<Agent>) -> rquickjs::Result<Object<'js>> {
    let rules = ctx.json_parse(serde_json::to_string(&agent.world.rules).expect("rules are plain data"))?;
    let owner = agent.clone();
    let binding = Function::new(ctx.clone(), move |ctx: Ctx<'js>, name: String| bindings::load(&ctx, &name, &owner))?;
    let (module, nothing) = (Object::new(ctx.clone())?, Value::new_undefined(ctx.clone()));
    compile(ctx, "boot.js", agent)?.call::<_, ()>((nothing.clone(), module.clone(), nothing, binding, rules))?;
    module.get("exports")
}

/// Whether the frame `level` calls below the top is in the library. A native made by rquickjs has no frame of its own.
pub fn is_at_level(ctx: &Ctx<'_>, level: isize) -> bool {
    let file = ctx.script_or_module_name(level).and_then(|name| name.to_string().ok());
    file.is_some_and(|name| name.starts_with(FILE_PREFIX))
}

pub fn has(path: &str) -> bool {
    files::size(path).is_some()
}

/// A library file as a function of `(require, module, exports, binding, rules, Promise, Map, Set)`.
pub fn compile<'js>(ctx: &Ctx<'js>, path: &str, agent: &Agent) -> rquickjs::Result<Function<'js>> {
    let size = files::size(path).ok_or_else(|| Exception::throw_internal(ctx, &format!("no library file {path}")))?;
    agent.charge_work((size / BYTES_PER_STATEMENT) as u64)?;
    files::evaluate(ctx, path)?.get()
}
