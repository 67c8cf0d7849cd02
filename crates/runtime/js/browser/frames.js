// `requestAnimationFrame` and `requestIdleCallback`.
'use strict';

const { call } = require('./dispatch.js');
const { needFunction } = require('./surface.js');
const { cancel, infoFor, keep, now, queueTask } = require('./tasks.js');

const core = binding('loop');
const page = binding('page');

/** How long an idle period lasts, in milliseconds: with no frame in sight, and up to the next. */
const LONG_IDLE_PERIOD = 49.9;
const SHORT_IDLE_PERIOD = 15;

/** The ids behind the numbers that the program has. @type {Map<number, number>} */
const frameCallbacks = new Map();
/** An idle callback with a timeout waits in two places. @type {Map<number, number[]>} */
const idleCallbacks = new Map();
const lastHandles = { frame: 0, idle: 0 };
/** The frame that a request is for. Its callbacks share one timestamp. @type {{ time?: number }} */
let nextFrame = {};

/**
 * Reading the clock makes a run depend on timing, so it is left out for a function that takes no argument.
 * @param {Function} callback
 */
const mayTakeTime = (callback) =>
  callback.length > 0 || /^[^)]*(\.\.\.|\([^)]*=)|\barguments\b|native code/.test(core.sourceOf.call(callback));

/** @param {Function} callback */
function requestAnimationFrame(callback) {
  needFunction('Window', 'requestAnimationFrame', callback);
  const handle = ++lastHandles.frame;
  const frame = nextFrame;
  const id = keep(page.frame(infoFor('requestAnimationFrame', callback)), () => {
    if (nextFrame === frame) nextFrame = {};
    frameCallbacks.delete(handle);
    if (mayTakeTime(callback)) frame.time ??= now();
    call(callback, globalThis, [frame.time]);
  });
  frameCallbacks.set(handle, id);
  return handle;
}

/** @param {any} handle */
function cancelAnimationFrame(handle) {
  cancel(frameCallbacks.get(handle | 0));
  frameCallbacks.delete(handle | 0);
}

class IdleDeadline {
  #length;
  /** @type {number | undefined} */
  #end;

  /** @param {number} length 0 if the callback's timeout has passed. */
  constructor(length) {
    this.#length = length;
  }

  get didTimeout() {
    return this.#length === 0;
  }

  timeRemaining() {
    if (this.didTimeout) return 0;
    const time = now();
    this.#end ??= time + this.#length;
    return Math.max(Math.round((this.#end - time) * 10) / 10, 0);
  }
}

/** @type {(callback: Function, options?: { timeout?: any }) => number} */
function requestIdleCallback(callback, options = undefined) {
  needFunction('Window', 'requestIdleCallback', callback);
  const handle = ++lastHandles.idle;
  const info = infoFor('requestIdleCallback', callback);
  const run = (/** @type {number} */ length) => {
    cancelIdleCallback(handle);
    call(callback, globalThis, [new IdleDeadline(length)]);
  };
  const ids = [keep(page.idle(info), () => run(frameCallbacks.size > 0 ? SHORT_IDLE_PERIOD : LONG_IDLE_PERIOD))];
  const timeout = options?.timeout >>> 0;
  if (timeout > 0) ids.push(queueTask(info, () => run(0), 'normal', timeout));
  idleCallbacks.set(handle, ids);
  return handle;
}

/** @param {any} handle */
function cancelIdleCallback(handle) {
  idleCallbacks.get(handle | 0)?.forEach((id) => cancel(id));
  idleCallbacks.delete(handle | 0);
}

module.exports = { cancelAnimationFrame, cancelIdleCallback, requestAnimationFrame, requestIdleCallback };
