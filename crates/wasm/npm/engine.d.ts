// What wasm-bindgen makes of crates/wasm/src/api.rs.

export default function init(options: { module_or_path: import('./types.js').Wasm }): Promise<unknown>;
export function run(program: object, record: boolean): any;
export function trappedRun(program: object, record: boolean, message: string): any;
export function explore(program: object): any;
export function state(program: object, step: number): any;
export function check(program: object, seconds: number, runs: number, seed: number): any;
export function fragment(program: object, step: number, embed: boolean): string;
export function limitNames(): string[];
export function __wbg_reset_state(): void;
export function useLibrary(library: object): void;
