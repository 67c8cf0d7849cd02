// A page's timers and `queueMicrotask`. The core applies the clamp.
'use strict';

const { call } = require('./dispatch.js');
const { failedTo, needFunction } = require('./surface.js');
const { cancel, infoFor, keep } = require('./tasks.js');

const core = binding('loop');
const page = binding('page');

/** The id of each timer's next firing, by the number that the program has. @type {Map<number, number>} */
const firings = new Map();
let lastHandle = 0;
const evaluate = eval;

/** @type {(api: string, handler: any, delay: any, args: unknown[], repeats: boolean) => number} */
function start(api, handler, delay, args, repeats) {
  const text = typeof handler === 'function' ? undefined : `${handler}`;
  const callback = text === undefined ? handler : () => evaluate(text);
  const ms = Math.max(delay | 0, 0);
  const handle = ++lastHandle;
  const info = infoFor(api, handler, repeats ? 'interval' : 'callback');
  function fire() {
    if (repeats) firings.set(handle, keep(page.timer(info, ms, true), fire));
    else firings.delete(handle);
    call(callback, globalThis, args);
  }
  firings.set(handle, keep(page.timer(info, ms, false), fire));
  return handle;
}

/** @param {any} handle */
function clear(handle) {
  cancel(firings.get(handle | 0));
  firings.delete(handle | 0);
}

/** @type {(api: string, count: number) => void} */
function needHandler(api, count) {
  if (count === 0) throw new TypeError(failedTo('Window', api, '1 argument required, but only 0 present.'));
}

module.exports = {
  /** @type {(handler: unknown, delay?: unknown, ...args: unknown[]) => number} */
  setTimeout(handler, delay = 0, ...args) {
    needHandler('setTimeout', arguments.length);
    return start('setTimeout', handler, delay, args, false);
  },
  /** @type {(handler: unknown, delay?: unknown, ...args: unknown[]) => number} */
  setInterval(handler, delay = 0, ...args) {
    needHandler('setInterval', arguments.length);
    return start('setInterval', handler, delay, args, true);
  },
  clearTimeout: (handle = 0) => clear(handle),
  clearInterval: (handle = 0) => clear(handle),
  /** @param {Function} callback */
  queueMicrotask(callback) {
    needFunction('Window', 'queueMicrotask', callback);
    core.microtask(() => {
      core.nameMicrotask();
      call(callback);
    });
  },
};
