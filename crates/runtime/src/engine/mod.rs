//! The one module that talks to QuickJS beneath the safe API.
#![allow(unsafe_code)]

mod allocator;
mod bytecode;
mod compile;
mod convert;
mod fast_function;
mod handled;
pub mod introspect;
mod modules;

use std::{cell::Cell, ptr, rc::Rc};

use rquickjs::{Context, Ctx, Error, Runtime, Value, qjs};

pub use allocator::MemoryMeter;
#[cfg(precompiled_library)]
pub use bytecode::evaluate;
pub use bytecode::evaluate_cached;
pub use convert::{Bytes, Text};
pub use fast_function::{Arguments, Returned, fast_function};
pub use handled::is_handled;
pub use modules::ModuleHooks;

/// More than this overflows a browser worker's own stack before QuickJS notices.
const WASM_STACK_BYTES: u64 = 256 << 10;
/// Natively the stack follows the limit on call depth, within these bounds.
const NATIVE_STACK_BYTES: (u64, u64) = (1 << 20, 100 << 20);
const STACK_BYTES_PER_CALL: u64 = 1200;

/// A fresh engine for one run.
pub struct Engine {
    pub context: Context,
    pub runtime: Runtime,
    handle: Handle,
}

impl Engine {
    pub fn new(meter: Rc<MemoryMeter>, call_depth: u64) -> rquickjs::Result<Self> {
        // Counting references frees most garbage. Cycles can wait, and most runs end before they are collected.
        let first_collection = meter.limit() / 3;
        let runtime = Runtime::new_with_alloc(allocator::Metered(meter))?;
        runtime.set_gc_threshold(first_collection);
        runtime.set_loader(modules::HookedLoader, modules::HookedLoader);
        let native = call_depth.saturating_mul(STACK_BYTES_PER_CALL).clamp(NATIVE_STACK_BYTES.0, NATIVE_STACK_BYTES.1);
        runtime.set_max_stack_size(if cfg!(target_arch = "wasm32") { WASM_STACK_BYTES } else { native } as usize);
        let context = Context::full(&runtime)?;
        let handle = Handle(Rc::new(Contexts {
            main: context.as_raw().as_ptr().into(),
            markers: ptr::null_mut::<qjs::JSContext>().into(),
        }));
        Ok(Self { context, runtime, handle })
    }

    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.handle.0.main.set(ptr::null_mut());
        let markers = self.handle.0.markers.replace(ptr::null_mut());
        if !markers.is_null() {
            // SAFETY: `enqueue_marker` made this context, the runtime still lives, and no job runs from here on.
            unsafe { qjs::JS_FreeContext(markers) };
        }
    }
}

struct Contexts {
    /// Null once the engine is gone.
    main: Cell<*mut qjs::JSContext>,
    /// Marker jobs belong to a context of their own, which tells them from real jobs before they run.
    markers: Cell<*mut qjs::JSContext>,
}

/// Reaches the engine from code that has no `Ctx` at hand.
#[derive(Clone)]
pub struct Handle(Rc<Contexts>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Real,
    Marker,
}

impl Handle {
    fn context(&self) -> *mut qjs::JSContext {
        let context = self.0.main.get();
        assert!(!context.is_null(), "a handle is used only while its engine lives");
        context
    }

    /// What is at the head of the microtask queue.
    pub fn next_job(&self) -> Option<Job> {
        let main = self.context();
        // SAFETY: the context is alive.
        let owner = unsafe { qjs::JS_GetPendingJobContext(qjs::JS_GetRuntime(main)) };
        (!owner.is_null()).then_some(if owner == main { Job::Real } else { Job::Marker })
    }

    /// Runs the job at the head of the queue. The safe API can only drain it.
    pub fn run_job(&self) -> rquickjs::Result<()> {
        let mut owner = ptr::null_mut();
        // SAFETY: the context is alive.
        let status = unsafe { qjs::JS_ExecutePendingJob(qjs::JS_GetRuntime(self.context()), &mut owner) };
        if status < 0 { Err(Error::Exception) } else { Ok(()) }
    }

    /// Queues a job that does nothing. False if memory ran out.
    pub fn enqueue_marker(&self) -> bool {
        unsafe extern "C" fn nothing(_: *mut qjs::JSContext, _: qjs::c_int, _: *mut qjs::JSValue) -> qjs::JSValue {
            qjs::JS_UNDEFINED
        }
        // SAFETY: the main context is alive, and the markers' context is freed only with the engine.
        unsafe {
            if self.0.markers.get().is_null() {
                self.0.markers.set(qjs::JS_NewContextRaw(qjs::JS_GetRuntime(self.context())));
            }
            let markers = self.0.markers.get();
            !markers.is_null() && qjs::JS_EnqueueJob(markers, Some(nothing), 0, ptr::null_mut()) == 0
        }
    }

    /// Throws an error that no `catch` or `finally` sees. Promise machinery can still swallow it.
    pub fn throw_uncatchable(&self) -> Error {
        let context = self.context();
        // SAFETY: the context is alive, and `JS_Throw` takes over the new error.
        unsafe {
            let error = qjs::JS_NewError(context);
            if !qjs::JS_IsException(error) {
                qjs::JS_SetUncatchableError(context, error);
                qjs::JS_Throw(context, error);
            }
        }
        Error::Exception
    }
}

/// Tells one live object from every other.
pub fn identity(object: &Value<'_>) -> usize {
    // SAFETY: the pointer is only compared.
    unsafe { qjs::JS_VALUE_GET_PTR(object.as_raw()) as usize }
}

/// Takes over a value that a QuickJS call returned.
///
/// # Safety
/// `value` must be owned by the caller and belong to `ctx`.
unsafe fn adopt<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> rquickjs::Result<Value<'js>> {
    // SAFETY: passed on to the caller.
    unsafe { if qjs::JS_IsException(value) { Err(Error::Exception) } else { Ok(Value::from_raw(ctx.clone(), value)) } }
}

/// QuickJS's one import on wasm. The program's clocks are virtual and never reach it.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn __rquickjs_host_now_us() -> f64 {
    1.0
}
