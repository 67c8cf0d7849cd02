//! The functions that wait for a promise. The engine has no hook on `await`, and none around a reaction.

use std::{ffi::c_void, mem};

use rquickjs::{Function, Promise, Value, qjs};

#[repr(C)]
struct Link {
    previous: *mut Link,
    next: *mut Link,
}

/// The leading fields of `JSPromiseData`. The cases in `context` fail if a new release of QuickJS moves one.
#[repr(C)]
struct PromiseData {
    state: qjs::c_int,
    /// For fulfilment, and for rejection.
    reactions: [Link; 2],
}

/// `JSPromiseReactionData`.
#[repr(C)]
struct Reaction {
    link: Link,
    resolving_functions: [qjs::JSValue; 2],
    handler: qjs::JSValue,
}

/// Puts what `replace` gives for each handler in its place, newest first, until it gives no function.
///
/// `replace` is the library's, and must not settle `promise`.
pub fn replace_handlers<'js>(promise: &Promise<'js>, replace: &Function<'js>) -> rquickjs::Result<()> {
    let ctx = promise.ctx();
    let context = ctx.as_raw().as_ptr();
    // SAFETY: the promise is alive, and only settling it frees a reaction. Each reaction owns its handler.
    unsafe {
        let data: *mut c_void = qjs::JS_GetOpaque(promise.as_raw(), qjs::JS_GetClassID(promise.as_raw()));
        for list in 0..2 {
            let head = &raw mut (*data.cast::<PromiseData>()).reactions[list];
            let mut link = (*head).previous;
            while link != head {
                let handler = &raw mut (*link.cast::<Reaction>()).handler;
                link = (*link).previous;
                if qjs::JS_IsUndefined(*handler) {
                    continue;
                }
                let old = Value::from_raw(ctx.clone(), qjs::JS_DupValue(context, *handler));
                let Some(new) = replace.call::<_, Option<Function<'js>>>((old,))? else { break };
                qjs::JS_FreeValue(context, mem::replace(&mut *handler, qjs::JS_DupValue(context, new.as_raw())));
            }
        }
    }
    Ok(())
}
