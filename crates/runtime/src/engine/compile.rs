//! Turns a script into bytecode. The build script uses this file too.
#![allow(unsafe_code)]

use std::{ffi::CString, rc::Rc, slice};

use rquickjs::{Ctx, Error, Value, qjs};

/// Without `keeps_source`, its functions have no text to show.
pub fn compile(ctx: &Ctx<'_>, name: &str, source: String, keeps_source: bool) -> rquickjs::Result<Rc<[u8]>> {
    let (context, length) = (ctx.as_raw().as_ptr(), source.len());
    let (name, source) = (CString::new(name)?, CString::new(source)?);
    // SAFETY: both strings end in NUL, and the written buffer is copied before it is freed.
    unsafe {
        let flags = qjs::JS_EVAL_TYPE_GLOBAL | qjs::JS_EVAL_FLAG_COMPILE_ONLY;
        let script = qjs::JS_Eval(context, source.as_ptr(), length as _, name.as_ptr(), flags as _);
        if qjs::JS_IsException(script) {
            return Err(Error::Exception);
        }
        let script = Value::from_raw(ctx.clone(), script);
        let mut size = 0;
        let flags = qjs::JS_WRITE_OBJ_BYTECODE | if keeps_source { 0 } else { qjs::JS_WRITE_OBJ_STRIP_SOURCE };
        let buffer = qjs::JS_WriteObject(context, &mut size, script.as_raw(), flags as _);
        if buffer.is_null() {
            return Err(Error::Exception);
        }
        let bytecode = slice::from_raw_parts(buffer, size as usize).into();
        qjs::js_free(context, buffer.cast());
        Ok(bytecode)
    }
}
