// EventEmitter. `process` is one, so whatever a plain `on` and `emit` do not need loads on first use.
'use strict';

const { capture, errorMonitor, fixedShape } = require('../events/symbols.js');

const { offerReceiver } = binding('language');

const checks = () => require('../../web/errors.js');
const faults = () => require('../events/faults.js');
const helpers = () => require('../events/helpers.js');
const waiting = () => require('../events/waiting.js');

/** @typedef {string | symbol} EventName */
/** @typedef {((...args: any[]) => any) & { listener?: Listener }} Listener */

let defaultMaxListeners = 10;

/**
 * A function, not a class, since old code inherits with `EventEmitter.call(this)`.
 * @this {any}
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/**
 * @this {any}
 * @param {{ captureRejections?: boolean }} [options]
 */
EventEmitter.init = function (options) {
  const hasTable = this._events !== undefined && this._events !== Object.getPrototypeOf(this)._events;
  if (!hasTable) forgetAll(this);
  this._maxListeners ||= undefined;
  if (rules.emitterShowsShape) this[fixedShape] = hasTable;
  const wanted = options?.captureRejections;
  if (wanted) checks().checkType(wanted, 'boolean', 'options.captureRejections');
  this[capture] = wanted || prototype[capture];
};

/** @param {any} emitter */
function forgetAll(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/** @type {(emitter: any, name: EventName) => void} */
function forget(emitter, name) {
  delete emitter._events[name];
  emitter._eventsCount--;
}

/**
 * A copy of an event's listeners. `_events`, which programs can see, holds a lone listener without an array.
 * @type {(emitter: any, name: EventName) => Listener[]}
 */
function listenersOf(emitter, name) {
  const entry = emitter._events?.[name];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry.slice();
}

/** @param {Listener} listener */
const unwrap = (listener) => (typeof listener.listener === 'function' ? listener.listener : listener);

/** @param {unknown} listener */
function checkListener(listener) {
  if (typeof listener !== 'function') checks().checkType(listener, 'function', 'listener');
}

/** @param {any} emitter */
const limitOf = (emitter) => emitter._maxListeners ?? defaultMaxListeners;

/** @type {(emitter: any, name: EventName, listener: Listener, end: 'push' | 'unshift') => any} */
function add(emitter, name, listener, end) {
  checkListener(listener);
  if (emitter._events === undefined) forgetAll(emitter);
  if (emitter._events.newListener !== undefined) emitter.emit('newListener', name, unwrap(listener));
  const table = emitter._events;
  if (table[name] === undefined) {
    table[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof table[name] === 'function') table[name] = [table[name]];
  const list = table[name];
  list[end](listener);
  const limit = limitOf(emitter);
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    faults().warnOfLeak(emitter, name, list.length, limit);
  }
  return emitter;
}

/** @type {(emitter: any, name: EventName, listener: Listener) => Listener} */
function removingItself(emitter, name, listener) {
  checkListener(listener);
  let spent = false;
  /** @param {unknown[]} args */
  function onceWrapper(...args) {
    if (spent) return undefined;
    spent = true;
    emitter.removeListener(name, wrapper);
    return Reflect.apply(listener, emitter, args);
  }
  /** @type {Listener} `rawListeners` shows its name: `bound onceWrapper`, or `wrapper`. */
  const wrapper = rules.onceWrapperIsBound
    ? onceWrapper.bind(emitter)
    : Object.defineProperty(onceWrapper, 'name', { value: 'wrapper' });
  wrapper.listener = listener;
  return wrapper;
}

/** @type {Record<string, any> & ThisType<any>} */
const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  /** @param {number} limit */
  setMaxListeners(limit) {
    if (typeof limit !== 'number' || !(limit >= 0)) helpers().checkLimit(limit, 'setMaxListeners');
    this._maxListeners = limit;
    return this;
  },

  getMaxListeners() {
    return limitOf(this);
  },

  /** @type {(name: EventName, ...args: any[]) => boolean} */
  emit(name, ...args) {
    if (name === 'error') {
      if (this._events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
      if (this._events?.error === undefined) throw faults().unhandledError(args[0], this);
    }
    const listeners = listenersOf(this, name);
    for (let i = 0; i < listeners.length; i++) {
      offerReceiver(this);
      const result = Reflect.apply(listeners[i], this, args);
      offerReceiver(undefined);
      if (result !== undefined && result !== null && this[capture]) faults().watchResult(this, result, name, args);
    }
    return listeners.length > 0;
  },

  /** @type {(name: EventName, listener: Listener) => any} */
  addListener(name, listener) {
    return add(this, name, listener, 'push');
  },

  /** @type {(name: EventName, listener: Listener) => any} */
  prependListener(name, listener) {
    return add(this, name, listener, 'unshift');
  },

  /** @type {(name: EventName, listener: Listener) => any} */
  once(name, listener) {
    this.on(name, removingItself(this, name, listener));
    return this;
  },

  /** @type {(name: EventName, listener: Listener) => any} */
  prependOnceListener(name, listener) {
    this.prependListener(name, removingItself(this, name, listener));
    return this;
  },

  /** @type {(name: EventName, listener: Listener) => any} */
  removeListener(name, listener) {
    checkListener(listener);
    const listeners = listenersOf(this, name);
    const index = listeners.findLastIndex((added) => added === listener || added.listener === listener);
    if (index < 0) return this;
    const table = this._events;
    if (listeners.length === 1) forget(this, name);
    else if (listeners.length === 2) table[name] = listeners[1 - index];
    else table[name].splice(index, 1);
    // Node reports the wrapper of a `once` listener unless it was the only listener.
    const reported = listeners.length === 1 ? unwrap(listeners[0]) : listener;
    if (table.removeListener !== undefined) this.emit('removeListener', name, reported);
    return this;
  },

  /** @param {EventName} name */
  removeAllListeners(name) {
    const table = this._events;
    if (table === undefined) return this;
    const watched = table.removeListener !== undefined;
    if (arguments.length === 0) {
      if (watched) {
        for (const key of Reflect.ownKeys(table)) if (key !== 'removeListener') this.removeAllListeners(key);
        this.removeAllListeners('removeListener');
      }
      forgetAll(this);
    } else if (watched) {
      for (const listener of listenersOf(this, name).reverse()) this.removeListener(name, listener);
    } else if (table[name] !== undefined) {
      forget(this, name);
    }
    return this;
  },

  /** @param {EventName} name */
  listeners(name) {
    return listenersOf(this, name).map(unwrap);
  },

  /** @param {EventName} name */
  rawListeners(name) {
    return listenersOf(this, name);
  },

  /** @type {(name: EventName, listener?: Listener) => number} */
  listenerCount(name, listener) {
    const listeners = listenersOf(this, name);
    if (listener === undefined || listener === null) return listeners.length;
    return listeners.filter((added) => added === listener || added.listener === listener).length;
  },

  eventNames() {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
  },
};

/** @type {any} */
const prototype = Object.assign(EventEmitter.prototype, methods, {
  on: methods.addListener,
  off: methods.removeListener,
});
Object.defineProperty(prototype, capture, { value: false, writable: true });

/** @type {Function | undefined} */
let withResource;

/** @type {Record<string, any>} */
const statics = {
  EventEmitter,
  usingDomains: false,
  errorMonitor,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  /** @type {(emitter: any, name: EventName, options?: object) => Promise<any[]>} */
  once: (emitter, name, options) => waiting().once(emitter, name, options),
  /** @type {(emitter: any, name: EventName, options?: object) => AsyncIterableIterator<any>} */
  on: (emitter, name, options) => waiting().on(emitter, name, options),
  /** @type {(signal: any, listener: Listener) => object} */
  addAbortListener: (signal, listener) => helpers().addAbortListener(signal, listener),
  /** @type {(emitter: any, name: EventName) => Listener[]} */
  getEventListeners: (emitter, name) => helpers().getEventListeners(emitter, name),
  /** @type {(emitter: any) => number} */
  getMaxListeners: (emitter) => helpers().getMaxListeners(emitter),
  /** @type {(emitter: any, name: EventName) => number} */
  listenerCount(emitter, name) {
    if (typeof emitter.listenerCount === 'function') return emitter.listenerCount(name);
    return (emitter._events ? listenersOf(emitter, name) : helpers().getEventListeners(emitter, name)).length;
  },
  /** @type {(limit?: number, ...emitters: any[]) => void} */
  setMaxListeners(limit = defaultMaxListeners, ...emitters) {
    helpers().checkLimit(limit, 'setMaxListeners');
    if (emitters.length === 0) defaultMaxListeners = limit;
    for (const emitter of emitters) helpers().setMaxListeners(emitter, limit);
  },
  get defaultMaxListeners() {
    return defaultMaxListeners;
  },
  set defaultMaxListeners(limit) {
    helpers().checkLimit(limit, 'defaultMaxListeners');
    defaultMaxListeners = limit;
  },
  get captureRejections() {
    return prototype[capture];
  },
  set captureRejections(wanted) {
    checks().checkType(wanted, 'boolean', 'EventEmitter.captureRejections');
    prototype[capture] = wanted;
  },
  get EventEmitterAsyncResource() {
    return (withResource ??= require('../async_hooks/emitter.js').extendEmitter(EventEmitter));
  },
};

/** @type {any} */
module.exports = Object.defineProperties(EventEmitter, Object.getOwnPropertyDescriptors(statics));
