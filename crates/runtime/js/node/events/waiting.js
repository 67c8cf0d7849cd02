// `events.once` and `events.on`: events as a promise and as an async iterator.
'use strict';

const { AbortError, checkInteger, checkObject, checkSignal, invalidArgType } = require('../../web/errors.js');
const { subscribe } = require('./helpers.js');
const { firstArgument } = require('./symbols.js');

const asyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** @param {any} signal */
const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });

/** @param {any} options */
function liveSignal(options) {
  checkObject(options, 'options');
  const { signal } = options;
  checkSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortError(signal);
  return signal;
}

/**
 * An async function that returns a promise: the two extra hops are Node's too.
 * @type {(emitter: any, name: string | symbol, options?: any) => Promise<any[]>}
 */
async function once(emitter, name, options = {}) {
  const signal = liveSignal(options);
  return new Promise((resolve, reject) => {
    /** @type {(() => void)[]} */
    const subscriptions = [];
    /** @type {(source: any, event: string | symbol, settle: (args: any[]) => void) => void} */
    const race = (source, event, settle) => {
      /** @param {any[]} args */
      const listener = (...args) => {
        for (const unsubscribe of subscriptions) unsubscribe();
        settle(args);
      };
      subscriptions.push(subscribe(source, event, listener, true));
    };
    race(emitter, name, resolve);
    if (name !== 'error' && typeof emitter.once === 'function') race(emitter, 'error', ([error]) => reject(error));
    if (signal) race(signal, 'abort', () => reject(abortError(signal)));
  });
}

/** @type {(options: any, side: 'high' | 'low', fallback: number) => number} */
function waterMark(options, side, fallback) {
  const mark = options[`${side}WaterMark`] ?? options[`${side}Watermark`] ?? fallback;
  checkInteger(mark, `options.${side}WaterMark`, 1);
  return mark;
}

/** @type {(emitter: any, name: string | symbol, options?: any) => AsyncIterableIterator<any>} */
function on(emitter, name, options = {}) {
  const signal = liveSignal(options);
  const high = waterMark(options, 'high', Number.MAX_SAFE_INTEGER);
  const low = waterMark(options, 'low', 1);
  /** @type {unknown[]} */
  const backlog = [];
  /** @type {{ resolve(result: IteratorResult<unknown>): void, reject(error: unknown): void }[]} */
  const readers = [];
  /** @type {(() => void)[]} */
  const subscriptions = [];
  /** @type {unknown} */
  let failure;
  /** @type {'flowing' | 'paused' | 'closed'} */
  let state = 'flowing';

  /** @param {unknown[]} args */
  function receive(...args) {
    const value = options[firstArgument] ? args[0] : args;
    const reader = readers.shift();
    if (reader) {
      reader.resolve({ value, done: false });
    } else if (backlog.push(value) > high && state === 'flowing') {
      state = 'paused';
      emitter.pause();
    }
  }

  function close() {
    state = 'closed';
    for (const unsubscribe of subscriptions.splice(0).reverse()) unsubscribe();
    for (const reader of readers.splice(0)) reader.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }

  /** @param {unknown} error */
  function fail(error) {
    const reader = readers.shift();
    if (reader) reader.reject(error);
    else failure = error;
    close();
  }

  function next() {
    if (backlog.length > 0) {
      const value = backlog.shift();
      if (state === 'paused' && backlog.length < low) {
        state = 'flowing';
        emitter.resume();
      }
      return Promise.resolve({ value, done: false });
    }
    if (failure) {
      const rejection = Promise.reject(failure);
      failure = undefined;
      return rejection;
    }
    return state === 'closed' ? close() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
  }

  subscriptions.push(subscribe(emitter, name, receive));
  if (name !== 'error' && typeof emitter.on === 'function') subscriptions.push(subscribe(emitter, 'error', fail));
  for (const event of options.close ?? []) subscriptions.push(subscribe(emitter, event, close));
  if (signal) subscriptions.push(subscribe(signal, 'abort', () => fail(abortError(signal)), true));

  return Object.assign(Object.create(asyncIteratorPrototype), {
    next,
    return: close,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'an instance of Error', error);
      fail(error);
    },
  });
}

module.exports = { on, once };
