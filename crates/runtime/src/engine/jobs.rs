//! Reads the job at the head of the microtask queue. The engine has no hook on a reaction, and none on a rejection
//! that something waits for, so this mirrors its own structs. `tests/promises.rs` fails if a release moves a field.

use std::{ffi::c_void, ptr, slice};

use rquickjs::{Ctx, Value, qjs};

use super::Handle;

/// Promises are given by their [`identity`](super::identity).
pub enum PromiseJob<'js> {
    /// Tells one subscriber that a promise has settled.
    Reaction {
        /// The promise that the subscriber's `then` returned. An `await` has none.
        derived: Option<usize>,
        has_handler: bool,
        rejection: Option<Value<'js>>,
    },
    /// Calls `then` on what `follower` was resolved with.
    Thenable { follower: usize, promise: Option<usize> },
}

#[repr(C)]
struct Link {
    previous: *const Link,
    next: *const Link,
}

/// `JSJobEntry`.
#[repr(C)]
struct JobEntry {
    link: Link,
    context: *const c_void,
    function: *const c_void,
    argument_count: qjs::c_int,
    arguments: [qjs::JSValue; 0],
}

pub(super) struct JobQueue {
    head: *const Link,
    /// The class of a promise's `resolve` function, whose data begins with the promise.
    resolver_class: qjs::JSClassID,
}

impl JobQueue {
    /// # Safety
    /// `context` must be alive, and its runtime must have no promise hook or rejection tracker yet.
    pub(super) unsafe fn of(context: *mut qjs::JSContext) -> Self {
        // SAFETY: in `JSRuntime` the queue follows the tracker's opaque pointer, so the search ends inside the struct.
        unsafe {
            let runtime = qjs::JS_GetRuntime(context);
            let mut resolvers = [qjs::JS_UNDEFINED; 2];
            let landmark = resolvers.as_mut_ptr().cast::<c_void>();
            qjs::JS_SetHostPromiseRejectionTracker(runtime, None, landmark);
            let mut field = runtime.cast::<*mut c_void>();
            while *field != landmark {
                field = field.add(1);
            }
            qjs::JS_SetHostPromiseRejectionTracker(runtime, None, ptr::null_mut());
            let head = field.add(1).cast::<Link>().cast_const();
            assert_eq!((*head).next, head, "a new engine's queue is an empty list");

            let promise = qjs::JS_NewPromiseCapability(context, resolvers.as_mut_ptr());
            let resolver_class = qjs::JS_GetClassID(resolvers[0]);
            for value in [promise, resolvers[0], resolvers[1]] {
                qjs::JS_FreeValue(context, value);
            }
            Self { head, resolver_class }
        }
    }
}

impl Handle {
    /// None if the next job is not one of a promise.
    pub fn next_promise_job<'js>(&self, ctx: &Ctx<'js>) -> Option<PromiseJob<'js>> {
        let (queue, context) = (&self.0.jobs, self.context());
        // SAFETY: the engine is alive, and a queued job owns its arguments.
        unsafe {
            let entry = Some((*queue.head).next).filter(|&first| first != queue.head)?.cast::<JobEntry>();
            let arguments = (&raw const (*entry).arguments).cast::<qjs::JSValue>();
            let identity = |value| qjs::JS_IsPromise(value).then(|| qjs::JS_VALUE_GET_PTR(value) as usize);
            match *slice::from_raw_parts(arguments, (*entry).argument_count as usize) {
                [resolve, _, handler, is_rejection, result] if qjs::JS_IsBool(is_rejection) => {
                    let derived = qjs::JS_GetOpaque(resolve, queue.resolver_class).cast::<qjs::JSValue>();
                    let reason = || Value::from_raw(ctx.clone(), qjs::JS_DupValue(context, result));
                    Some(PromiseJob::Reaction {
                        derived: derived.as_ref().and_then(|&promise| identity(promise)),
                        has_handler: !qjs::JS_IsUndefined(handler),
                        rejection: qjs::JS_VALUE_GET_BOOL(is_rejection).then(reason),
                    })
                }
                [follower, thenable, _] => {
                    Some(PromiseJob::Thenable { follower: identity(follower)?, promise: identity(thenable) })
                }
                _ => None,
            }
        }
    }
}
