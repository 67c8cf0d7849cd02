//! Hexloop's JavaScript API and the Web Worker that serves the page.

#[cfg(feature = "api")]
pub mod api;
#[cfg(feature = "hosted-library")]
mod library;
pub mod worker;

use hexloop_runtime::Host;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

fn host(record: bool) -> Host {
    Host { record, real_clock: Some(performance_now) }
}
