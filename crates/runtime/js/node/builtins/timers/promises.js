// Timers as promises. They share the lists and the queue of the callback forms.
'use strict';

const { AbortError, checkObject, checkSignal, checkType } = require('../../../web/errors.js');
const { unstoppable } = require('../../../web/listener-options.js');
const timers = require('../../timeouts.js');

/** @param {any} signal */
const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });

/**
 * Checks the arguments, and throws if the signal has already aborted.
 * @type {(options: any, delay?: unknown) => { signal?: any, ref: boolean }}
 */
function readOptions(options, delay) {
  if (rules.promiseTimersCheckDelay && delay !== undefined) checkType(delay, 'number', 'delay');
  checkObject(options, 'options');
  const { signal, ref = true } = options;
  checkSignal(signal, 'options.signal');
  checkType(ref, 'boolean', 'options.ref');
  if (signal?.aborted) throw abortError(signal);
  return { signal, ref };
}

/**
 * @param {{ options: unknown, delay?: unknown }} given
 * @param {(resolve: (value: unknown) => void) => any} start Returns the Timeout or Immediate.
 * @param {(timer: any) => void} clear
 */
function promiseOf({ options, delay }, start, clear) {
  /** @type {(() => void) | undefined} */
  let unlisten;
  const fired = new Promise((resolve, reject) => {
    const { signal, ref } = readOptions(options, delay);
    const timer = start(resolve);
    if (!ref) timer.unref();
    if (!signal) return;
    const cancel = () => {
      clear(timer);
      reject(abortError(signal));
    };
    signal.addEventListener('abort', cancel, { [unstoppable]: true });
    unlisten = () => signal.removeEventListener('abort', cancel);
  });
  // With a signal, Node's result settles five microtasks after the timer's own promise.
  return unlisten ? fired.then().finally(unlisten).then() : fired;
}

/** @type {(delay?: number, value?: unknown, options?: object) => Promise<unknown>} */
function setTimeout(delay, value, options = {}) {
  return promiseOf({ options, delay }, (resolve) => timers.setTimeout(resolve, delay, value), timers.clearTimeout);
}

/** @type {(value?: unknown, options?: object) => Promise<unknown>} */
function setImmediate(value, options = {}) {
  return promiseOf({ options }, (resolve) => timers.setImmediate(resolve, value), timers.clearImmediate);
}

/**
 * Starts at the first `next`. Beats that the consumer misses are owed to it, even after an abort.
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {object} [options]
 */
async function* setInterval(delay, value, options = {}) {
  const { signal, ref } = readOptions(options, delay);
  let owed = 0;
  /** @type {((outcome?: unknown) => void) | undefined} */
  let wake;
  const timer = timers.setInterval(() => {
    owed++;
    wake?.();
    wake = undefined;
  }, delay);
  const cancel = () => {
    timers.clearInterval(timer);
    wake?.(Promise.reject(abortError(signal)));
  };
  if (!ref) timer.unref();
  signal?.addEventListener('abort', cancel, { once: true, [unstoppable]: true });
  try {
    while (owed > 0 || !signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      yield value;
      owed--;
    }
    throw abortError(signal);
  } finally {
    timers.clearInterval(timer);
    signal?.removeEventListener('abort', cancel);
  }
}

const web = () => require('../../../web/interface.js');

/** @param {unknown} receiver */
const checkScheduler = (receiver) => void (receiver === scheduler || new (web().Slots)('Scheduler').of(receiver));

class Scheduler {
  constructor() {
    web().needPermit(undefined);
  }

  yield() {
    checkScheduler(this);
    return setImmediate();
  }

  /** @type {(delay: number, options?: object) => Promise<unknown>} */
  wait(delay, options) {
    checkScheduler(this);
    return setTimeout(delay, undefined, options);
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
