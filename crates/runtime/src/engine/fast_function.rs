//! Natives with no conversions around them, for the hooks that run at every statement.

use std::{ffi::c_void, slice};

use rquickjs::{Ctx, Value, qjs};

use super::{Handle, Kept, adopt};

pub struct Arguments<'a>(&'a [qjs::JSValue]);

impl Arguments<'_> {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// None unless the argument is a number.
    pub fn number(&self, index: usize) -> Option<f64> {
        let value = *self.0.get(index)?;
        // SAFETY: each payload is read only under its own tag.
        unsafe {
            match qjs::JS_VALUE_GET_NORM_TAG(value) {
                qjs::JS_TAG_INT => Some(qjs::JS_VALUE_GET_INT(value).into()),
                qjs::JS_TAG_FLOAT64 => Some(qjs::JS_VALUE_GET_FLOAT64(value)),
                _ => None,
            }
        }
    }

    pub fn id(&self, index: usize) -> u32 {
        self.number(index).map_or(u32::MAX, |number| number as u32)
    }

    pub fn is_boolean(&self, index: usize) -> bool {
        // SAFETY: only the tag is read.
        self.0.get(index).is_some_and(|&value| unsafe { qjs::JS_IsBool(value) })
    }

    pub fn is_object(&self, index: usize) -> bool {
        // SAFETY: only the tag is read.
        self.0.get(index).is_some_and(|&value| unsafe { qjs::JS_IsObject(value) })
    }

    pub fn is_array(&self, index: usize) -> bool {
        // SAFETY: the value is alive during the call.
        self.0.get(index).is_some_and(|&value| unsafe { qjs::JS_IsArray(value) })
    }

    pub fn is_true(&self, index: usize) -> bool {
        // SAFETY: the payload is read only under its own tag.
        self.is_boolean(index) && unsafe { qjs::JS_VALUE_GET_BOOL(self.0[index]) }
    }

    /// The same as [`identity`](super::identity), if the argument is a promise.
    pub fn promise_identity(&self, index: usize) -> Option<usize> {
        let value = *self.0.get(index)?;
        // SAFETY: the value is alive, and its pointer is only compared.
        unsafe { qjs::JS_IsPromise(value).then(|| qjs::JS_VALUE_GET_PTR(value) as usize) }
    }

    /// `ctx` must be that of the engine that made this call.
    pub fn value<'js>(&self, index: usize, ctx: &Ctx<'js>) -> Value<'js> {
        let value = self.0.get(index).copied().unwrap_or(qjs::JS_UNDEFINED);
        // SAFETY: the value is alive during the call, and the result owns a reference of its own.
        unsafe { Value::from_raw(ctx.clone(), qjs::JS_DupValue(ctx.as_raw().as_ptr(), value)) }
    }

    /// None unless the argument is an object. `engine` must be the one that made this call.
    pub fn keep_object(&self, index: usize, engine: &Handle) -> Option<Kept> {
        let value = *self.0.get(index)?;
        // SAFETY: the value is alive during the call.
        unsafe { qjs::JS_IsObject(value).then(|| engine.keep_raw(value)) }
    }
}

pub enum Returned {
    Undefined,
    Number(f64),
    /// The argument at this index, unchanged.
    Argument(usize),
    StackOverflow,
}

/// `body` returns an error only after it has thrown in the engine.
pub fn fast_function<'js, F>(ctx: &Ctx<'js>, body: F) -> rquickjs::Result<Value<'js>>
where
    F: Fn(Arguments<'_>) -> rquickjs::Result<Returned> + 'static,
{
    unsafe extern "C" fn call<F: Fn(Arguments<'_>) -> rquickjs::Result<Returned>>(
        context: *mut qjs::JSContext,
        _this: qjs::JSValue,
        count: qjs::c_int,
        values: *mut qjs::JSValue,
        _magic: qjs::c_int,
        body: *mut c_void,
    ) -> qjs::JSValue {
        // SAFETY: QuickJS passes `count` live values, and the box that `fast_function` gave it.
        unsafe {
            let values = if count > 0 { slice::from_raw_parts(values, count as usize) } else { &[] };
            match (*body.cast::<F>())(Arguments(values)) {
                Ok(Returned::Undefined) => qjs::JS_UNDEFINED,
                Ok(Returned::Number(number)) if f64::from(number as i32) == number => {
                    qjs::JS_MKVAL(qjs::JS_TAG_INT, number as i32)
                }
                Ok(Returned::Number(number)) => qjs::JS_NewFloat64(number),
                Ok(Returned::Argument(index)) => {
                    values.get(index).map_or(qjs::JS_UNDEFINED, |&value| qjs::JS_DupValue(context, value))
                }
                Ok(Returned::StackOverflow) => {
                    qjs::JS_ThrowRangeError(context, c"Maximum call stack size exceeded".as_ptr())
                }
                Err(_) => qjs::JS_EXCEPTION,
            }
        }
    }

    unsafe extern "C" fn free<F>(body: *mut c_void) {
        // SAFETY: QuickJS calls this once, with the box that `fast_function` gave it.
        drop(unsafe { Box::from_raw(body.cast::<F>()) });
    }

    let (context, body) = (ctx.as_raw().as_ptr(), Box::into_raw(Box::new(body)).cast());
    // SAFETY: `call` and `free` agree with the box's type.
    unsafe { adopt(ctx, qjs::JS_NewCClosure(context, Some(call::<F>), c"".as_ptr(), Some(free::<F>), 0, 0, body)) }
}
