// AbortController and AbortSignal.
'use strict';

const { platform } = require('../language/platform.js');
const { checkInteger, codedError, invalidArgType } = require('./errors.js');
const { Event, EventTarget, defineHandler, registries } = require('./event-target.js');
const { eventSlots } = require('./event.js');
const { Slots, expose, inspectCustom, needPermit, permit, showAs } = require('./interface.js');

/**
 * @typedef {object} SignalState
 * @property {boolean} aborted
 * @property {unknown} reason
 * @property {Set<AbortSignal>} followers The signals that `AbortSignal.any` made from this one.
 * @property {AbortSignal[]} [sources] For such a signal, the plain signals behind it.
 */

/** @type {InstanceType<typeof Slots<SignalState>>} */
const slots = new Slots('AbortSignal');

/** @type {(message: string, name: string) => Error} */
const domException = (message, name) => new (require('./dom-exception.js').DOMException)(message, name);
const defaultReason = () => domException('This operation was aborted', 'AbortError');

/**
 * A signal and its followers are all marked before any listener runs.
 * @type {(signal: AbortSignal, reason: unknown) => void}
 */
function abort(signal, reason) {
  const affected = [signal, ...slots.of(signal).followers].filter((each) => !slots.of(each).aborted);
  for (const each of affected) Object.assign(slots.of(each), { aborted: true, reason });
  for (const each of affected) {
    const event = new Event('abort');
    eventSlots.of(event).trusted = true;
    each.dispatchEvent(event);
  }
}

class AbortSignal extends EventTarget {
  /** @param {unknown} [key] */
  constructor(key = undefined) {
    needPermit(key);
    super();
    if (!rules.abortSignalWarnsOfLeak) registries.of(this).limit = 0;
    slots.set(this, { aborted: false, reason: undefined, followers: new Set() });
  }

  /** @param {unknown} reason */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(permit);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    checkInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = new AbortSignal(permit);
    const expire = () => abort(signal, domException('The operation was aborted due to timeout', 'TimeoutError'));
    platform.backgroundTimeout(expire, delay);
    return signal;
  }

  /** @param {any} signals */
  static any(signals) {
    if (typeof signals !== 'object' || typeof signals?.[Symbol.iterator] !== 'function') {
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'signals can not be converted to sequence.');
    }
    const given = [...signals];
    given.forEach((each, index) => {
      if (!slots.has(each)) throw invalidArgType(`signals[${index}]`, 'an instance of AbortSignal', each);
    });
    const aborted = given.find((each) => each.aborted);
    const signal = new AbortSignal(permit);
    const sources = aborted ? [] : given.flatMap((each) => slots.of(each).sources ?? each);
    slots.of(signal).sources = sources;
    for (const source of sources) slots.of(source).followers.add(signal);
    if (aborted) abort(signal, aborted.reason);
    return signal;
  }

  get aborted() {
    return slots.of(this).aborted;
  }

  get reason() {
    return slots.of(this).reason;
  }

  throwIfAborted() {
    const { aborted, reason } = slots.of(this);
    if (aborted) throw reason;
  }

  /** @type {(depth: number, options: object) => unknown} */
  [inspectCustom](depth, options) {
    return depth < 0 ? this : showAs(this, { aborted: this.aborted }, depth, options);
  }
}

if (!rules.abortSignalHasAny) Reflect.deleteProperty(AbortSignal, 'any');

class AbortController {
  #signal = new AbortSignal(permit);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} reason */
  abort(reason = defaultReason()) {
    abort(this.#signal, reason);
  }

  /** @type {(depth: number, options: object) => unknown} */
  [inspectCustom](depth, options) {
    return depth < 0 ? this : showAs(this, { signal: this.signal }, depth, options);
  }
}

defineHandler(AbortSignal.prototype, 'abort');
expose(AbortSignal, AbortController);

module.exports = { AbortController, AbortSignal };
