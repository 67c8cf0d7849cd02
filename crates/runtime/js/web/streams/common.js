// What the web's readable, writable and transform streams share.
'use strict';

const { checkType, codedError, invalidArgType, invalidArgValue } = require('../errors.js');
const { inspectCustom, showAs } = require('../interface.js');

const { then } = Promise.prototype;
const ignore = () => {};

/** @type {(promise: Promise<any>, done?: (value: any) => unknown, failed?: (reason: any) => unknown) => Promise<any>} */
const when = (promise, done, failed) => then.call(promise, done, failed);

/** @param {() => void} run */
const soon = (run) => void when(Promise.resolve(), run);

/** @param {string} message */
const invalidState = (message) => codedError(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

/** A promise with its means of settling. */
class Deferred {
  isPending = true;
  /** @type {(value: unknown) => void} */
  #resolve = ignore;
  /** @type {(reason: unknown) => void} */
  #reject = ignore;
  /** @type {Promise<any>} */
  promise = new Promise((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });

  /** @param {unknown} [value] */
  resolve(value) {
    this.isPending = false;
    this.#resolve(value);
    return this;
  }

  /** @param {unknown} reason */
  reject(reason) {
    this.isPending = false;
    this.#reject(reason);
    return this;
  }

  /**
   * Gives a promise of a state, such as `closed`, that has failed: this one, or a new one if this has settled. Nobody
   * has to handle it.
   * @param {unknown} reason
   */
  spoil(reason) {
    const spoilt = this.isPending ? this : new Deferred();
    when(spoilt.promise, undefined, ignore);
    return spoilt.reject(reason);
  }
}

/**
 * A method of a source, a sink or a transformer, as a function that always gives a promise.
 * @type {(owner: any, key: string, ownerName: string) => ((...args: any[]) => Promise<any>) | undefined}
 */
function promised(owner, key, ownerName) {
  const method = owner?.[key];
  if (method === undefined) return undefined;
  checkType(method, 'function', `${ownerName}.${key}`);
  const isDirect =
    !rules.webStreamsAdoptPromises || (rules.webStreamsHurryChunks && ['pull', 'write', 'transform'].includes(key));
  if (!isDirect) return async (...args) => Reflect.apply(method, owner, args);
  return (...args) => {
    try {
      return Promise.resolve(Reflect.apply(method, owner, args));
    } catch (error) {
      return Promise.reject(error);
    }
  };
}

const nothingToDo = () => Promise.resolve();

/** The promise of what a `start` returned. @param {unknown} result */
const started = (result) =>
  rules.webStreamsAdoptPromises ? new Promise((resolve) => resolve(result)) : Promise.resolve(result);

/** @type {(value: unknown, name: string) => void} */
function checkDictionary(value, name) {
  if (value !== undefined && value !== null && Object(value) !== value)
    throw invalidArgType(name, 'of type object', value);
}

/** Chunks that wait, with a size for each, held against a high-water mark. */
class Backlog {
  /** @type {{ chunk: any, size: number }[]} */
  items = [];
  #total = 0;
  #limit;
  #sizeOf;

  /**
   * @param {any} strategy
   * @param {number} usualLimit
   */
  constructor(strategy, usualLimit) {
    checkDictionary(strategy, 'strategy');
    const { size = () => 1, highWaterMark = usualLimit } = strategy ?? {};
    checkType(size, 'function', 'strategy.size');
    this.#sizeOf = size;
    this.#limit = +highWaterMark;
    if (!(this.#limit >= 0)) throw rangeError('strategy.highWaterMark', this.#limit);
  }

  get room() {
    return this.#limit - this.#total;
  }

  /** It throws what the strategy throws. @param {unknown} chunk */
  measure(chunk) {
    const size = +Reflect.apply(this.#sizeOf, undefined, [chunk]);
    if (!(size >= 0 && size < Infinity)) throw rangeError('size', size);
    return size;
  }

  /** @type {(chunk: unknown, size: number, where?: 'push' | 'unshift') => void} */
  add(chunk, size, where = 'push') {
    this.items[where]({ chunk, size });
    this.#total += size;
  }

  take() {
    const { chunk, size } = /** @type {Backlog['items'][0]} */ (this.items.shift());
    this.#total = Math.max(this.#total - size, 0);
    return chunk;
  }

  clear() {
    this.items = [];
    this.#total = 0;
  }
}

/** @type {(name: string, value: unknown, reason?: string) => Error} */
const rangeError = (name, value, reason) =>
  codedError(RangeError, 'ERR_INVALID_ARG_VALUE', invalidArgValue(name, value, reason).message);

/**
 * Prints the instances of a class as its name and some fields.
 * @type {<T>(Class: { prototype: T }, describe: (instance: T) => object) => void}
 */
function printAs(Class, describe) {
  /** @type {(this: any, depth: number | null, options: any) => unknown} */
  function print(depth, options) {
    if (depth !== null && depth < 0) return options.stylize(`[${this.constructor.name}]`, 'special');
    return showAs(this, describe(this), options.depth === null ? null : options.depth - 1, options);
  }
  Object.defineProperty(Class.prototype, inspectCustom, { value: print, writable: true, configurable: true });
}

module.exports = {
  Backlog,
  Deferred,
  checkDictionary,
  ignore,
  invalidState,
  nothingToDo,
  printAs,
  promised,
  rangeError,
  soon,
  started,
  when,
};
