// How an event travels to its listeners, and what becomes of an exception that nothing catches.
'use strict';

const { classes, stateOf, trusted } = require('./events.js');
const { runAtOnce } = require('./tasks.js');

const host = binding('host');

/**
 * @typedef {object} Listener
 * @property {string} type
 * @property {any} callback
 * @property {boolean} [capture]
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [removed]
 */

/**
 * @typedef {object} Target
 * @property {Listener[]} listeners A change makes a new array, so a dispatch keeps those that it began with.
 * @property {Map<string, { value: any, listener: Listener }>} [handlers] Those of `onclick` and the like, by type.
 * @property {(type: string) => object | null} [parent] Where an event of this type goes next.
 * @property {(type: string) => void} [willListen] May refuse a listener.
 * @property {(event: any) => Activation | undefined} [activation] What a click on it does.
 */

/** @typedef {(isCancelled: boolean) => import('./tasks.js').Steps} Activation It follows the listeners. */

/** @type {WeakMap<object, Target>} */
const targets = new WeakMap();
/** The event whose listener is running, for `window.event`. */
const running = { event: /** @type {object | undefined} */ (undefined) };
let isReporting = false;

/** @param {object | undefined | null} receiver A bare call such as `addEventListener(…)` has none. */
function targetOf(receiver) {
  const target = targets.get(receiver ?? globalThis);
  if (!target) throw new TypeError('Illegal invocation');
  return target;
}

/** @type {(target: Target, listener: Listener) => void} */
function removeListener(target, listener) {
  listener.removed = true;
  target.listeners = target.listeners.filter((other) => other !== listener);
}

/** @type {(object: object, type: string) => boolean} */
const isHeard = (object, type) => targetOf(object).listeners.some((listener) => listener.type === type);

/** @type {(object: object, type: string) => object[]} */
function pathFrom(object, type) {
  const path = [];
  for (let next = /** @type {object | null | undefined} */ (object); next; next = targetOf(next).parent?.(type)) {
    path.push(next);
  }
  return path;
}

/**
 * Captures down to `object` and bubbles back up, with a checkpoint after each listener. Gives false if it was cancelled.
 * @param {object} object
 * @param {object} event
 * @param {object} [shownTarget] What `event.target` is, if not `object`.
 * @returns {import('./tasks.js').Steps<boolean>}
 */
function* dispatch(object, event, shownTarget = object) {
  const state = stateOf(event);
  const { fields, type } = state;
  const path = (state.path = pathFrom(object, type));
  fields.target = shownTarget;
  let activation;
  if (type === 'click' && event instanceof classes.MouseEvent) {
    for (const each of fields.bubbles ? path : [object]) activation ??= targetOf(each).activation?.(event);
  }
  for (const each of path.toReversed()) yield* notify(each, event, true);
  for (const each of fields.bubbles ? path : [object]) yield* notify(each, event, false);
  Object.assign(fields, { currentTarget: null, eventPhase: 0 });
  Object.assign(state, { path: [], stopped: false, silenced: false });
  if (activation) yield* activation(fields.defaultPrevented);
  return !fields.defaultPrevented;
}

/** @type {(object: object, event: object, capture: boolean) => import('./tasks.js').Steps} */
function* notify(object, event, capture) {
  const state = stateOf(event);
  const target = targetOf(object);
  if (state.stopped) return;
  const travelling = capture ? 1 : 3;
  Object.assign(state.fields, { currentTarget: object, eventPhase: object === state.path[0] ? 2 : travelling });
  for (const listener of target.listeners) {
    if (listener.type !== state.type || Boolean(listener.capture) !== capture || listener.removed) continue;
    if (listener.once) removeListener(target, listener);
    const outer = running.event;
    running.event = event;
    state.passive = listener.passive;
    callListener(listener.callback, object, event);
    yield state.type;
    state.passive = false;
    running.event = outer;
    if (state.silenced) return;
  }
}

/** @type {(callback: any, object: object, event: object) => void} */
function callListener(callback, object, event) {
  if (typeof callback === 'function') call(callback, object, [event]);
  else call(() => callback.handleEvent?.(event));
}

/**
 * Calls one of the program's functions. An exception ends only that call.
 * @type {(callback: Function, receiver?: unknown, args?: unknown[]) => void}
 */
function call(callback, receiver, args = []) {
  try {
    Reflect.apply(callback, receiver, args);
  } catch (error) {
    report(error);
  }
}

/**
 * Fires `error` on the window, and prints the error unless a listener cancels that.
 * @param {unknown} error
 * @param {SourceSpan} [place] Where it is, if it has no stack.
 * @returns {import('./tasks.js').Steps}
 */
function* announce(error, place) {
  require('../language/stack.js').stopIfOutOfStack(error);
  const faults = require('./faults.js');
  const summary = faults.summarise(error);
  host.uncaught(summary, false, false);
  let isShown = true;
  if (!isReporting && isHeard(globalThis, 'error')) {
    const { line = 0, column = 0 } = place ?? faults.placeOfError(error) ?? {};
    const init = { cancelable: true, error, message: `Uncaught ${summary}`, lineno: line, colno: column };
    isReporting = true;
    isShown = yield* dispatch(globalThis, trusted('error', init, classes.ErrorEvent));
    isReporting = false;
  }
  if (isShown) faults.print('Uncaught', error, place);
}

/** @type {(error: unknown, place?: SourceSpan) => void} An exception is reported before its code has left the stack. */
const report = (error, place) => runAtOnce(announce(error, place));

module.exports = { announce, call, dispatch, isHeard, pathFrom, removeListener, report, running, targetOf, targets };
