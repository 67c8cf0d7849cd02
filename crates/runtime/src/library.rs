//! The JavaScript half of Node's API: the files under `js/`, each compiled on first use.

use std::rc::Rc;

use rquickjs::{Ctx, Exception, Function, Object, Value};

use crate::{bindings, engine, session::Session};

/// Begins the file name of each library frame in the engine's stack traces.
pub const FILE_PREFIX: &str = "hexloop:";
/// Loading a library file costs about as much as one statement for each of this many bytes.
const BYTES_PER_STATEMENT: usize = 10;

#[derive(rust_embed::Embed)]
#[folder = "js"]
struct Files;

/// Runs `js/boot.js`, which sets up the globals and gives the functions that the driver calls.
pub fn boot<'js>(ctx: &Ctx<'js>, session: &Rc<Session>) -> rquickjs::Result<Object<'js>> {
    let rules = ctx.json_parse(serde_json::to_string(&session.rules).expect("rules are plain data"))?;
    let owner = session.clone();
    let binding = Function::new(ctx.clone(), move |ctx: Ctx<'js>, name: String| bindings::load(&ctx, &name, &owner))?;
    let (module, nothing) = (Object::new(ctx.clone())?, Value::new_undefined(ctx.clone()));
    compile(ctx, "boot.js", session)?.call::<_, ()>((nothing.clone(), module.clone(), nothing, binding, rules))?;
    module.get("exports")
}

pub fn has(path: &str) -> bool {
    Files::get(path).is_some()
}

pub fn paths() -> Vec<String> {
    Files::iter().map(String::from).collect()
}

/// A library file as a function of `(require, module, exports, binding, rules)`.
pub fn compile<'js>(ctx: &Ctx<'js>, path: &str, session: &Session) -> rquickjs::Result<Function<'js>> {
    let file = Files::get(path).ok_or_else(|| Exception::throw_internal(ctx, &format!("no library file {path}")))?;
    session.charge_work((file.data.len() / BYTES_PER_STATEMENT) as u64)?;
    let wrapped = || {
        let source = str::from_utf8(&file.data)?;
        Ok(format!("(function (require, module, exports, binding, rules) {{{source}\n}})"))
    };
    engine::evaluate_cached(ctx, &format!("{FILE_PREFIX}{path}"), wrapped)?.get()
}
