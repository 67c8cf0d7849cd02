/** Starts the engine. wasm-bindgen writes it, in `worker.js`. */
declare function wasm_bindgen(options: { module_or_path: Promise<Response> }): Promise<unknown>;
