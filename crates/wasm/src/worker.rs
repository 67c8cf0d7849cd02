//! Answers the page's requests, one at a time.

use std::cell::Cell;

use hexloop_check::Effort;
use hexloop_trace::{
    Program, Trace,
    protocol::{Reply, Request, RequestId},
};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::host;

/// The page searches after every edit, so it keeps that short: this many runs, in half of the limit on real time.
const UNASKED_RUNS: u32 = 200;

thread_local! {
    static SERVING: Cell<Option<RequestId>> = const { Cell::new(None) };
    static INSPECTED: Cell<Option<(Program, Trace)>> = const { Cell::new(None) };
}

/// Starts listening. It must be called in a dedicated worker.
pub fn serve() {
    std::panic::set_hook(Box::new(|panic| post(&Reply::Panicked { id: SERVING.take(), message: panic.to_string() })));
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        post(&match Request::decode(&Uint8Array::new(&event.data()).to_vec()) {
            Ok(request) => answer(request),
            Err(error) => Reply::Panicked { id: None, message: error.to_string() },
        });
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    // A trap, such as an overflow of the browser's own stack, passes the panic hook by.
    let on_error = Closure::<dyn Fn(String)>::new(|message| {
        if let id @ Some(_) = SERVING.take() {
            post(&Reply::Panicked { id, message });
        }
    });
    scope().set_onerror(Some(on_error.into_js_value().unchecked_ref()));
    #[cfg(feature = "hosted-library")]
    crate::library::use_workers_library();
    post(&Reply::Ready);
}

pub fn answer(request: Request) -> Reply {
    SERVING.set(Some(request.id()));
    let reply = match request {
        Request::Run { id, program, record } => {
            Reply::Ran { id, trace: Box::new(hexloop_runtime::run(&program, host(record))) }
        }
        Request::Explore { id, program } => {
            Reply::Explored { id, exploration: hexloop_explore::explore(&program, host(false)) }
        }
        Request::Check { id, program } => {
            let effort =
                Effort { runs: UNASKED_RUNS, millis: program.settings.limits.real_millis as f64 / 2.0, seed: 1 };
            Reply::Checked { id, check: Box::new(hexloop_check::check(&program, host(false), effort)) }
        }
        Request::Explain { id, programs } => {
            Reply::Explained { id, cause: hexloop_explore::explain_difference(&programs[0], &programs[1], host(false)) }
        }
        Request::Inspect { id, program, step } => {
            let inspect = |trace: &Trace| hexloop_runtime::inspect(&program, trace, step, host(true));
            Reply::Inspected { id, inspection: with_recorded_run(&program, inspect) }
        }
        Request::History { id, program, watch } => {
            let history = |trace: &Trace| hexloop_runtime::accesses(&program, trace, watch.as_ref(), host(true));
            Reply::History { id, log: with_recorded_run(&program, history) }
        }
    };
    SERVING.set(None);
    reply
}

/// The page asks about many steps of one run, so the run is made only once.
fn with_recorded_run<T>(program: &Program, read: impl FnOnce(&Trace) -> T) -> T {
    let kept = INSPECTED.take().filter(|(inspected, _)| inspected == program);
    let run = kept.unwrap_or_else(|| (program.clone(), hexloop_runtime::run(program, host(true))));
    let result = read(&run.1);
    INSPECTED.set(Some(run));
    result
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &Reply) {
    let bytes = Uint8Array::from(&reply.encode()[..]);
    // If this fails there is no way left to say so, and the page's watchdog replaces the worker.
    let _ = scope().post_message_with_transfer(&bytes, &Array::of1(&bytes.buffer()));
}
