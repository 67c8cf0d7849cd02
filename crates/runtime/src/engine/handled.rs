//! Whether anything waits for a promise. The engine keeps this flag, but has no API for reading it, and no hook on `await`.

use std::ffi::c_void;

use rquickjs::{Promise, qjs};

/// The leading fields of `JSPromiseData`. The tests of findings fail if a new release of QuickJS moves one.
#[repr(C)]
struct PromiseData {
    state: qjs::c_int,
    /// The heads of two doubly linked lists.
    reactions: [[*const c_void; 2]; 2],
    is_handled: u8,
}

pub fn is_handled(promise: &Promise<'_>) -> bool {
    let value = promise.as_raw();
    // SAFETY: the value is a live promise, so its opaque data, once it is set, is a `JSPromiseData`.
    let data = unsafe { qjs::JS_GetOpaque(value, qjs::JS_GetClassID(value)).cast::<PromiseData>().as_ref() };
    data.is_some_and(|data| data.is_handled != 0)
}
