// What the `language` and `web` layers need from the platform above them, which fills this in as it boots.
'use strict';

/**
 * @typedef {object} Platform
 * @property {ImportHook} importModule Carries out an `import()`.
 * @property {(warning: string | Error) => void} warn
 * @property {(api: string, run: () => void) => void} soon Runs before the loop's next callback, on behalf of `api`.
 * @property {(api: string, run: () => void) => void} nextIteration Runs for `api` once the loop has looked for I/O.
 * @property {(run: () => void, ms: number) => void} backgroundTimeout A timeout that does not keep the loop alive.
 * @property {(info: TaskInfo & { micros: number }, done: () => void) => void} offThread Waits for another thread.
 * @property {() => number} listenerLimit How many listeners of one type a new event target takes in silence. 0 is any.
 * @property {(target: object, type: string, count: number, limit: number) => void} warnOfListeners
 */

const platform = /** @type {Platform} */ ({});

module.exports = { platform };
