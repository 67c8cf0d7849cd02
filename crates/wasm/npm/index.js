// The npm package: loads the engine on first use, and turns options into its `Program`.
import init, * as engine from './engine.js';
import files from './library.js';
import { freeStackBytes } from './stack-gauge.js';

const library = {
  freeStackBytes,
  size: (/** @type {string} */ path) => files[path]?.size,
  source: (/** @type {string} */ path) => files[path].source,
};

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {import('./types.js').Wasm | undefined} */
let chosenWasm;

/**
 * The engine from a JavaScript module. Every bundler carries a module along, but many leave a `.wasm` file behind.
 * @returns {Promise<Uint8Array>}
 */
async function bundledWasm() {
  const { default: base64 } = await import('./engine-base64.js');
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

async function load() {
  await init({ module_or_path: chosenWasm ?? (await bundledWasm()) });
}

/** @type {typeof import('./types.js').useWasm} */
export function useWasm(wasm) {
  if (loading) throw new Error('useWasm must be called before run, explore and link');
  chosenWasm = wasm;
}

/**
 * Whether this is a trap, or an overflow of the host's stack, which Firefox reports as an `InternalError`.
 * @param {unknown} error
 * @returns {error is Error}
 */
function breaksEngine(error) {
  return error instanceof Error && ['RuntimeError', 'RangeError', 'InternalError'].includes(error.name);
}

/**
 * @template T
 * @param {() => T} call
 * @param {(message: string) => T} [afterTrap] Gives the result, on a new instance, if `call` breaks the engine.
 */
async function withEngine(call, afterTrap) {
  await (loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  }));
  try {
    engine.useLibrary(library);
    return call();
  } catch (error) {
    if (!breaksEngine(error)) throw error;
    engine.__wbg_reset_state();
    if (!afterTrap) throw error;
    engine.useLibrary(library);
    return afterTrap(error.message);
  }
}

/**
 * @param {import('./types.js').Source} source
 * @param {import('./types.js').Options} options
 * @param {string} [schedule]
 */
function toProgram(source, options, schedule = '') {
  const { node = 24, module = 'detect', seed = 1, slack = 5, windows = false, limits = {}, ...others } = options;
  const { clicks = [], browser = clicks.length > 0, ...rest } = others;
  const files = Object.entries(typeof source === 'string' ? { 'main.js': source } : (source ?? {}));
  if (Array.isArray(source) || files.length === 0 || files.some(([, text]) => typeof text !== 'string')) {
    throw new TypeError('the source must be a string, or an object that maps file names to strings');
  }
  if (!Array.isArray(clicks) || clicks.some((selector) => typeof selector !== 'string')) {
    throw new TypeError('the option clicks must be an array of selectors');
  }
  const known = engine.limitNames().map((name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()));
  const [unknown] = [...Object.keys(rest), ...Object.keys(limits).filter((name) => !known.includes(name))];
  if (unknown) throw new TypeError(`there is no option or limit called ${unknown}`);
  return {
    files: files.map(([name, text]) => ({ name, text })),
    settings: { node, module, seed, slackMs: slack, windows, browser, clicks, limits },
    schedule,
  };
}

/** @type {typeof import('./types.js').run} */
export const run = (source, { schedule, trace = false, ...options } = {}) =>
  withEngine(
    () => engine.run(toProgram(source, options, schedule), trace),
    (message) => engine.trappedRun(toProgram(source, options, schedule), trace, message),
  );

/** @type {typeof import('./types.js').explore} */
export const explore = (source, options = {}) => withEngine(() => engine.explore(toProgram(source, options)));

/** @type {typeof import('./types.js').check} */
export const check = (source, { time = 5, runs = 2 ** 32 - 1, seed = 1, io = [], ...options } = {}) =>
  withEngine(() => {
    if (typeof time !== 'number' || !(time >= 0)) throw new TypeError('the option time must be a number of seconds');
    if (runs !== runs >>> 0 || runs === 0) throw new TypeError('the option runs must be a whole number, from 1');
    if (seed !== seed >>> 0) throw new TypeError('the option seed must be a whole number, from 0');
    if (!Array.isArray(io)) throw new TypeError('the option io must be an array of function names and lines');
    const program = toProgram(source, options);
    return engine.check({ ...program, settings: { ...program.settings, ioWaits: io.map(String) } }, time, runs, seed);
  });

/** @type {typeof import('./types.js').state} */
export const state = (source, { step, schedule, ...options } = { step: NaN }) =>
  withEngine(() => {
    if (step !== step >>> 0) throw new TypeError('the option step must be a whole number, from 0');
    return engine.state(toProgram(source, options, schedule), step);
  });

/** @type {typeof import('./types.js').link} */
export const link = (source, { site = '', schedule, step = 0, embed = false, ...options } = {}) =>
  withEngine(() => `${site.split('#')[0]}#${engine.fragment(toProgram(source, options, schedule), step, embed)}`);
