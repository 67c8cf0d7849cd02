// `AsyncResource`: runs functions with the stores of where it was made.
'use strict';

const { refuse } = require('../../language/unmodelled.js');
const { checkType, codedError } = require('../../web/errors.js');
const context = require('../context.js');

let lastId = 1;

class AsyncResource {
  #scope = context.capture();
  #id = ++lastId;
  /** @type {number | undefined} */
  #triggerId;

  /**
   * @param {string} type
   * @param {number | { triggerAsyncId?: number }} [options]
   */
  constructor(type, options = {}) {
    checkType(type, 'string', 'type');
    const triggerId = typeof options === 'number' ? options : options.triggerAsyncId;
    if (triggerId !== undefined && !(Number.isSafeInteger(triggerId) && triggerId >= -1)) {
      throw codedError(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${triggerId}`);
    }
    this.#triggerId = triggerId;
  }

  /** @type {(run: Function, receiver?: unknown, ...args: unknown[]) => any} */
  runInAsyncScope(run, receiver, ...args) {
    return context.within(this.#scope, () => Reflect.apply(run, receiver, args));
  }

  /** Only a hook could hear of it. */
  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#id;
  }

  triggerAsyncId() {
    return this.#triggerId ?? refuse('asyncResource.triggerAsyncId');
  }

  /** @type {(run: Function, receiver?: unknown) => Function} */
  bind(run, receiver) {
    checkType(run, 'function', 'fn');
    const resource = this;
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    const bound = function (...args) {
      return resource.runInAsyncScope(run, receiver === undefined ? this : receiver, ...args);
    };
    if (receiver !== undefined) Object.defineProperty(bound, 'name', { value: 'bound runInAsyncScope' });
    return Object.defineProperties(bound, {
      length: { value: run.length },
      asyncResource: { get: () => refuse('the asyncResource of a bound function'), configurable: true },
    });
  }

  /** @type {(run: Function, type?: string, receiver?: unknown) => Function} */
  static bind(run, type, receiver) {
    return new AsyncResource(type || run.name || 'bound-anonymous-fn').bind(run, receiver);
  }
}

module.exports = { AsyncResource };
