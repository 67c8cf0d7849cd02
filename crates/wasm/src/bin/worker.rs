//! The page's Web Worker.

fn main() {
    hexloop_wasm::worker::serve();
}
