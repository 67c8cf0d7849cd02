//! The one module that talks to QuickJS beneath the safe API.
#![allow(unsafe_code)]

mod allocator;
mod bytecode;
mod compile;
mod convert;
mod fast_function;
mod handled;
pub mod introspect;
mod jobs;
mod kept;
mod modules;
pub mod properties;
mod reactions;
mod stack;

use std::{
    cell::{Cell, RefCell},
    ptr,
    rc::Rc,
};

use rquickjs::{Context, Ctx, Error, Runtime, Value, qjs};

pub use allocator::MemoryMeter;
#[cfg(precompiled_library)]
pub use bytecode::evaluate;
pub use bytecode::{evaluate_cached, evaluate_program};
pub use convert::{Bytes, Text, with_bytes};
pub use fast_function::{Arguments, Returned, fast_function};
pub use handled::is_handled;
pub use jobs::PromiseJob;
pub use kept::Kept;
pub use modules::ModuleHooks;
pub use reactions::replace_handlers;
pub use stack::{set_stack_gauge, with_stack};

use self::stack::{StackGuard, stack_pointer};

/// A fresh engine for one run.
pub struct Engine {
    pub context: Context,
    pub runtime: Runtime,
    handle: Handle,
}

impl Engine {
    /// Call it inside [`with_stack`].
    pub fn new(meter: Rc<MemoryMeter>, call_depth: u64) -> rquickjs::Result<Self> {
        allocator::prepare_thread();
        // Counting references frees most garbage. Cycles can wait, and most runs end before they are collected.
        let first_collection = meter.limit() / 3;
        let runtime = Runtime::new_with_alloc(allocator::Metered(meter))?;
        runtime.set_gc_threshold(first_collection);
        runtime.set_loader(modules::HookedLoader, modules::HookedLoader);
        let context = Context::full(&runtime)?;
        let handle = Handle(Rc::new(Shared {
            main: context.as_raw().as_ptr().into(),
            markers: ptr::null_mut::<qjs::JSContext>().into(),
            stack: StackGuard::new(stack_pointer(), call_depth).into(),
            kept: RefCell::default(),
            // SAFETY: the context is new.
            jobs: unsafe { jobs::JobQueue::of(context.as_raw().as_ptr()) },
        }));
        handle.set_floor();
        Ok(Self { context, runtime, handle })
    }

    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.handle.release_all();
        self.handle.0.main.set(ptr::null_mut());
        let markers = self.handle.0.markers.replace(ptr::null_mut());
        if !markers.is_null() {
            // SAFETY: `enqueue_marker` made this context, the runtime still lives, and no job runs from here on.
            unsafe { qjs::JS_FreeContext(markers) };
        }
    }
}

struct Shared {
    /// Null once the engine is gone.
    main: Cell<*mut qjs::JSContext>,
    /// Marker jobs belong to a context of their own, which tells them from real jobs before they run.
    markers: Cell<*mut qjs::JSContext>,
    stack: RefCell<StackGuard>,
    kept: RefCell<kept::KeptValues>,
    jobs: jobs::JobQueue,
}

/// Reaches the engine from code that has no `Ctx` at hand.
#[derive(Clone)]
pub struct Handle(Rc<Shared>);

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

    /// For a hook, which the engine calls with no `Ctx`.
    pub fn with_ctx<T>(&self, work: impl FnOnce(Ctx<'_>) -> T) -> T {
        let context = ptr::NonNull::new(self.context()).expect("the context is alive");
        // SAFETY: a run has one thread, which holds the engine's lock, and the lifetime cannot leave `work`.
        work(unsafe { Ctx::from_raw(context) })
    }

    /// Whether the engine runs on a host's stack, which is smaller than Node's.
    pub fn has_hosted_stack(&self) -> bool {
        self.0.stack.borrow().is_hosted()
    }

    /// One of the program's calls begins. False if the stack has no room for it.
    pub fn descend(&self) -> bool {
        let has_room = self.0.stack.borrow_mut().descend(stack_pointer());
        if self.has_hosted_stack() {
            self.set_floor();
        }
        has_room
    }

    /// One of the program's calls leaves the stack.
    pub fn ascend(&self) {
        if self.has_hosted_stack() {
            self.0.stack.borrow_mut().ascend(stack_pointer());
            self.set_floor();
        }
    }

    /// This engine is about to run inside a call that `outer` has made, on what is left of the same stack.
    pub fn take_over_stack(&self, outer: &Self) {
        let mut guard = outer.0.stack.borrow().clone();
        guard.ascend(stack_pointer());
        guard.descend(stack_pointer());
        self.0.stack.replace(guard);
        self.set_floor();
    }

    /// Measures a host's stack again where needed, for code that does not say when its calls end.
    pub fn follow_stack(&self) {
        if self.has_hosted_stack() {
            self.ascend();
            self.descend();
        }
    }

    /// Calls `run` with half of the room that is left, for a recursion that is hard on a host's stack.
    pub fn with_half_the_stack<T>(&self, run: impl FnOnce() -> T) -> T {
        self.set_room(self.room() / 2);
        let result = run();
        self.set_floor();
        result
    }

    fn room(&self) -> usize {
        stack_pointer().saturating_sub(self.0.stack.borrow().floor())
    }

    fn set_floor(&self) {
        self.set_room(self.room());
    }

    /// The safe API would turn the check off for more than 16 MiB.
    fn set_room(&self, bytes: usize) {
        // A size of 0 turns it off too.
        let bytes = bytes.max(1);
        // SAFETY: the context is alive.
        unsafe {
            let runtime = qjs::JS_GetRuntime(self.context());
            qjs::JS_UpdateStackTop(runtime);
            qjs::JS_SetMaxStackSize(runtime, bytes as _);
        }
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
