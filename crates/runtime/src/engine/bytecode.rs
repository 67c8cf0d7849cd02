//! Compiles each library file once for each thread, since every edit and every explored run needs a fresh engine.

use std::{cell::RefCell, collections::BTreeMap, ffi::CString, rc::Rc, slice};

use rquickjs::{Ctx, Error, Value, qjs};

use super::adopt;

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
    let context = ctx.as_raw().as_ptr();
    // SAFETY: this engine wrote the bytecode, and `JS_EvalFunction` takes over the script.
    unsafe {
        let flags = qjs::JS_READ_OBJ_BYTECODE as _;
        let script = qjs::JS_ReadObject(context, bytecode.as_ptr(), bytecode.len() as _, flags);
        adopt(ctx, if qjs::JS_IsException(script) { script } else { qjs::JS_EvalFunction(context, script) })
    }
}

fn compile(ctx: &Ctx<'_>, name: &str, source: String) -> rquickjs::Result<Rc<[u8]>> {
    let (context, length) = (ctx.as_raw().as_ptr(), source.len());
    let (name, source) = (CString::new(name)?, CString::new(source)?);
    // SAFETY: both strings end in NUL, and the written buffer is copied before it is freed.
    unsafe {
        let flags = qjs::JS_EVAL_TYPE_GLOBAL | qjs::JS_EVAL_FLAG_COMPILE_ONLY;
        let script = adopt(ctx, qjs::JS_Eval(context, source.as_ptr(), length as _, name.as_ptr(), flags as _))?;
        let mut size = 0;
        let flags = qjs::JS_WRITE_OBJ_BYTECODE | qjs::JS_WRITE_OBJ_STRIP_SOURCE;
        let buffer = qjs::JS_WriteObject(context, &mut size, script.as_raw(), flags as _);
        if buffer.is_null() {
            return Err(Error::Exception);
        }
        let bytecode = slice::from_raw_parts(buffer, size as usize).into();
        qjs::js_free(context, buffer.cast());
        Ok(bytecode)
    }
}
