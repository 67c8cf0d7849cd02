//! Keeps the bytecode of scripts for each thread, since every edit and every explored run needs a fresh engine.

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use rquickjs::{Ctx, Value, context::EvalOptions, qjs};

use super::{adopt, compile::compile};
use crate::memo::remembered;

thread_local! {
    static COMPILED: RefCell<BTreeMap<String, Rc<[u8]>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Evaluates the script called `name`. `source` is asked only the first time.
pub fn evaluate_cached<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    source: impl FnOnce() -> rquickjs::Result<String>,
) -> rquickjs::Result<Value<'js>> {
    let bytecode = match COMPILED.with_borrow(|compiled| compiled.get(name).cloned()) {
        Some(bytecode) => bytecode,
        None => {
            let bytecode = compile(ctx, name, source()?, false)?;
            COMPILED.with_borrow_mut(|compiled| compiled.insert(name.to_owned(), bytecode.clone()));
            bytecode
        }
    };
    evaluate(ctx, &bytecode)
}

#[derive(Default)]
struct ProgramScript {
    has_run: Cell<bool>,
    bytecode: OnceCell<Rc<[u8]>>,
}

/// Evaluates one of the program's scripts. If `keeps_bytecode`, that is kept from the second time, since much code runs
/// only once.
pub fn evaluate_program<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    code: String,
    keeps_bytecode: bool,
) -> rquickjs::Result<Value<'js>> {
    let script = remembered(format!("bytecode {name}"), &code, ProgramScript::default);
    if let Some(bytecode) = script.bytecode.get() {
        return evaluate(ctx, bytecode);
    }
    if keeps_bytecode && script.has_run.replace(true) {
        let bytecode = compile(ctx, name, code, true)?;
        return evaluate(ctx, script.bytecode.get_or_init(|| bytecode));
    }
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(name.to_owned());
    ctx.eval_with_options(code, options)
}

/// `bytecode` must come from [`compile`], since the engine trusts it.
pub fn evaluate<'js>(ctx: &Ctx<'js>, bytecode: &[u8]) -> rquickjs::Result<Value<'js>> {
    let context = ctx.as_raw().as_ptr();
    // SAFETY: this engine wrote the bytecode, and `JS_EvalFunction` takes over the script.
    unsafe {
        let flags = qjs::JS_READ_OBJ_BYTECODE as _;
        let script = qjs::JS_ReadObject(context, bytecode.as_ptr(), bytecode.len() as _, flags);
        adopt(ctx, if qjs::JS_IsException(script) { script } else { qjs::JS_EvalFunction(context, script) })
    }
}
