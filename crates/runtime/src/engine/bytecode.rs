//! Compiles each library file once for each thread, since every edit and every explored run needs a fresh engine.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use rquickjs::{Ctx, Value, qjs};

use super::{adopt, compile::compile};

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
            let bytecode = compile(ctx, name, source()?)?;
            COMPILED.with_borrow_mut(|compiled| compiled.insert(name.to_owned(), bytecode.clone()));
            bytecode
        }
    };
    evaluate(ctx, &bytecode)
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
