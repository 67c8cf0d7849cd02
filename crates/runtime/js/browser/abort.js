// A page's `AbortController` and `AbortSignal`.
'use strict';

const { dispatch } = require('./dispatch.js');
const { EventTarget, abortSteps, defineHandler } = require('./event-target.js');
const { trusted } = require('./events.js');
const { complete, domException } = require('./surface.js');
const { queueTask, runAtOnce } = require('./tasks.js');

/**
 * @typedef {object} SignalState
 * @property {boolean} aborted
 * @property {unknown} reason
 * @property {AbortSignal[]} followers The signals that `AbortSignal.any` made from this one.
 * @property {AbortSignal[]} [sources] For such a signal, the plain signals behind it.
 */

/** @type {WeakMap<object, SignalState>} */
const states = new WeakMap();
const permit = Symbol('permit');

/** @param {object} signal */
const stateOf = (signal) => /** @type {SignalState} */ (states.get(signal));
const noReason = () => domException('signal is aborted without reason', 'AbortError');

/**
 * A signal and its followers are all marked before any listener runs.
 * @type {(signal: AbortSignal, reason: unknown) => import('./tasks.js').Steps}
 */
function* abort(signal, reason) {
  const affected = [signal, ...stateOf(signal).followers].filter((each) => !stateOf(each).aborted);
  for (const each of affected) Object.assign(stateOf(each), { aborted: true, reason });
  for (const each of affected) {
    for (const step of abortSteps.get(each)?.splice(0) ?? []) step();
    yield* dispatch(each, trusted('abort'));
  }
}

class AbortSignal extends EventTarget {
  /** @param {unknown} [key] */
  constructor(key = undefined) {
    if (key !== permit) throw new TypeError("Failed to construct 'AbortSignal': Illegal constructor");
    super();
    states.set(this, { aborted: false, reason: undefined, followers: [] });
    abortSteps.set(this, []);
  }

  /** @param {unknown} reason */
  static abort(reason = noReason()) {
    const signal = new AbortSignal(permit);
    Object.assign(stateOf(signal), { aborted: true, reason });
    return signal;
  }

  /** @param {number} ms */
  static timeout(ms) {
    const signal = new AbortSignal(permit);
    const expire = () => abort(signal, domException('signal timed out', 'TimeoutError'));
    queueTask({ api: 'AbortSignal.timeout', name: 'abort' }, expire, 'normal', ms >>> 0);
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    const given = [...signals];
    const aborted = given.find((each) => each.aborted);
    if (aborted) return AbortSignal.abort(aborted.reason);
    const signal = new AbortSignal(permit);
    const sources = [...new Set(given.flatMap((each) => stateOf(each).sources ?? each))];
    stateOf(signal).sources = sources;
    for (const source of sources) stateOf(source).followers.push(signal);
    return signal;
  }

  get aborted() {
    return stateOf(this).aborted;
  }

  get reason() {
    return stateOf(this).reason;
  }

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }
}

class AbortController {
  #signal = new AbortSignal(permit);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} reason */
  abort(reason = noReason()) {
    runAtOnce(abort(this.#signal, reason));
  }
}

defineHandler(AbortSignal.prototype, 'abort');
complete(AbortSignal);
complete(AbortController);

module.exports = { AbortController, AbortSignal };
