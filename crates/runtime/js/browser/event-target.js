// A page's `EventTarget`, and properties such as `onclick`.
'use strict';

const { dispatch, removeListener, targetOf, targets } = require('./dispatch.js');
const { classes, eventStates, stateOf } = require('./events.js');
const { complete, domException, failedTo } = require('./surface.js');
const { runAtOnce } = require('./tasks.js');

const { refuse } = binding('host');

/** What a page's own styles and navigation would bring about. */
const UNMODELLED_EVENTS = /^(transition(run|start|end)|animation(start|iteration|end)|hashchange|popstate)$/;

/** @type {(options: any) => boolean} */
const captures = (options) => Boolean(typeof options === 'object' ? options?.capture : options);

/** @type {(target: import('./dispatch.js').Target, listener: import('./dispatch.js').Listener) => void} */
function addListener(target, listener) {
  if (UNMODELLED_EVENTS.test(listener.type)) refuse(`the ${listener.type} event`);
  target.willListen?.(listener.type);
  target.listeners = [...target.listeners, listener];
}

/** @type {(target: import('./dispatch.js').Target, type: string, callback: unknown, capture: boolean) => any} */
const find = (target, type, callback, capture) =>
  target.listeners.find((it) => it.type === type && it.callback === callback && it.capture === capture);

class EventTarget {
  constructor() {
    targets.set(this, { listeners: [] });
  }

  /** @type {(type: unknown, callback: unknown, options?: any) => void} */
  addEventListener(type, callback, options = undefined) {
    const target = targetOf(this);
    const fail = (/** @type {string} */ problem) => new TypeError(failedTo('EventTarget', 'addEventListener', problem));
    if (arguments.length < 2) throw fail(`2 arguments required, but only ${arguments.length} present.`);
    if (callback === undefined || callback === null) return;
    if (Object(callback) !== callback) throw fail("parameter 2 is not of type 'Object'.");
    const { once, passive, signal } = Object(options);
    const listener = { type: `${type}`, callback, capture: captures(options), once: !!once, passive: !!passive };
    if (signal?.aborted || find(target, listener.type, callback, listener.capture)) return;
    addListener(target, listener);
    if (signal) abortSteps.get(signal)?.push(() => removeListener(target, listener));
  }

  /** @type {(type: unknown, callback: unknown, options?: any) => void} */
  removeEventListener(type, callback, options = undefined) {
    const target = targetOf(this);
    const listener = find(target, `${type}`, callback, captures(options));
    if (listener) removeListener(target, listener);
  }

  /** @param {object} event */
  dispatchEvent(event) {
    const state = eventStates.get(event);
    const failure = (/** @type {string} */ problem) => failedTo('EventTarget', 'dispatchEvent', problem);
    if (!state) throw new TypeError(failure("parameter 1 is not of type 'Event'."));
    if (state.path.length > 0)
      throw domException(failure('The event is already being dispatched.'), 'InvalidStateError');
    state.fields.isTrusted = false;
    return runAtOnce(dispatch(this ?? globalThis, event));
  }
}
complete(EventTarget);

/** What each `AbortSignal` does before its listeners hear of it. @type {WeakMap<object, (() => void)[]>} */
const abortSteps = new WeakMap();

/** The text of an attribute such as `onclick`, which is compiled when it is first needed. */
class Uncompiled {
  /** @param {() => Function | null} compile */
  constructor(compile) {
    this.compile = compile;
  }
}

/** @type {(object: object, type: string) => any} */
function handlerOf(object, type) {
  const handler = targetOf(object).handlers?.get(type);
  if (handler?.value instanceof Uncompiled) handler.value = handler.value.compile();
  return handler?.value ?? null;
}

/** @type {(object: object, event: any) => void} */
function callHandler(object, event) {
  const { type, fields } = stateOf(event);
  const handler = handlerOf(object, type);
  if (typeof handler !== 'function') return;
  const isWindowError = object === globalThis && type === 'error' && event instanceof classes.ErrorEvent;
  const args = isWindowError ? [fields.message, fields.filename, fields.lineno, fields.colno, fields.error] : [event];
  if (Reflect.apply(handler, object, args) === isWindowError) event.preventDefault();
}

/**
 * A handler keeps the place among the listeners that it took when it was first set, until it is set to null.
 * @type {(object: object, type: string, value: unknown) => void}
 */
function setHandler(object, type, value) {
  const target = targetOf(object);
  const handlers = (target.handlers ??= new Map());
  const known = handlers.get(type);
  if (Object(value) !== value) {
    if (known) removeListener(target, known.listener);
    handlers.delete(type);
    return;
  }
  const listener = known?.listener ?? { type, callback: (/** @type {object} */ event) => callHandler(object, event) };
  if (!known) addListener(target, listener);
  handlers.set(type, { value, listener });
}

/** @type {(holder: object, type: string) => void} */
function defineHandler(holder, type) {
  Object.defineProperty(holder, `on${type}`, {
    get() {
      return handlerOf(this ?? globalThis, type);
    },
    set(value) {
      setHandler(this ?? globalThis, type, value);
    },
    configurable: true,
  });
}

module.exports = { EventTarget, Uncompiled, abortSteps, defineHandler, handlerOf, setHandler };
