//! The real time that a run's limit is measured in.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

thread_local! {
    static STOPPED_MILLIS: Cell<f64> = const { Cell::new(0.0) };
}

/// Milliseconds since an arbitrary start.
pub fn now() -> f64 {
    performance_now() - STOPPED_MILLIS.get()
}

/// Stops the clock during `wait`, so that a slow download does not count as a slow program.
#[cfg(feature = "hosted-library")]
pub fn stopped_during<T>(wait: impl FnOnce() -> T) -> T {
    let began = performance_now();
    let result = wait();
    STOPPED_MILLIS.set(STOPPED_MILLIS.get() + performance_now() - began);
    result
}
