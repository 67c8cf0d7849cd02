// What `./dev build npm` makes of engine_bg.wasm.

declare const base64: string;
export default base64;
