//! The page's Web Worker.

use hexloop_trace::{Program, protocol::Request};
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {
    hexloop_wasm::worker::serve();
}

/// The message with which the page asks for a run. `scripts/split-engine.js` uses it to see which code a run needs.
#[wasm_bindgen(js_name = requestToRun)]
pub fn request_to_run(source: &str) -> Vec<u8> {
    Request::Run { id: 0, program: Program::from_source(source), record: true }.encode()
}
