//! Gives the runtime its JavaScript library, and the gauge of the stack, from an object of the host's.

use std::cell::RefCell;

use hexloop_runtime::HostedLibrary;
use wasm_bindgen::prelude::*;

use crate::clock;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Library;

    #[wasm_bindgen(method)]
    fn size(this: &Library, path: &str) -> Option<usize>;
    #[wasm_bindgen(method)]
    fn source(this: &Library, path: &str) -> String;
    /// `npm/stack-gauge.js`.
    #[wasm_bindgen(method, js_name = freeStackBytes)]
    fn free_stack_bytes(this: &Library) -> usize;

    /// From `worker/worker_loader.js`.
    #[wasm_bindgen(thread_local_v2, js_name = hexloopLibrary)]
    static WORKERS_LIBRARY: Library;
}

thread_local! {
    static LIBRARY: RefCell<Library> = RefCell::new(JsValue::UNDEFINED.unchecked_into());
}

#[cfg_attr(feature = "api", wasm_bindgen(js_name = useLibrary))]
pub fn use_library(library: Library) {
    LIBRARY.set(library);
    HostedLibrary {
        size: |path| LIBRARY.with_borrow(|library| library.size(path)),
        source: |path| clock::stopped_during(|| LIBRARY.with_borrow(|library| library.source(path))),
    }
    .install();
    hexloop_runtime::set_stack_gauge(|| LIBRARY.with_borrow(Library::free_stack_bytes));
}

pub fn use_workers_library() {
    use_library(WORKERS_LIBRARY.with(Library::clone));
}
