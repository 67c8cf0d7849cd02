// The `diagnostics_channel` module. A program's own channels work, and listening to one of Node's is refused.
'use strict';

const { refuse, refuseCalls } = require('../../language/unmodelled.js');
const { checkType, invalidArgType } = require('../../web/errors.js');
const { tick } = require('../loop.js');

const NODES_OWN =
  /^(tracing:)?(console\.|http2?\.|net\.|udp\.|undici:|module\.|process\.|locks\.|node\.test|child_process|worker_threads)/;
const STAGES = /** @type {const} */ (['start', 'end', 'asyncStart', 'asyncEnd', 'error']);

/** @type {Map<string | symbol, Channel>} */
const channels = new Map();

/** A listener's error does not reach the publisher. @param {unknown} error */
const reportSoon = (error) =>
  tick('diagnostics_channel', () => {
    throw error;
  });

class Channel {
  /** @type {Function[]} */
  #listeners = [];
  /** Each storage, with what makes its store from a message. @type {Map<any, (message: unknown) => unknown>} */
  #storages = new Map();

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers() {
    return this.#listeners.length > 0 || this.#storages.size > 0;
  }

  /** @param {Function} listener */
  subscribe(listener) {
    checkType(listener, 'function', 'subscription');
    this.#checkIsModelled();
    this.#listeners = [...this.#listeners, listener];
  }

  /** @param {Function} listener */
  unsubscribe(listener) {
    const index = this.#listeners.indexOf(listener);
    this.#listeners = this.#listeners.filter((_, at) => at !== index);
    return index !== -1;
  }

  /** @type {(storage: unknown, transform?: (message: unknown) => unknown) => void} */
  bindStore(storage, transform = (/** @type {unknown} */ message) => message) {
    this.#checkIsModelled();
    this.#storages.set(storage, transform);
  }

  /** @param {unknown} storage */
  unbindStore(storage) {
    return this.#storages.delete(storage);
  }

  /** @param {unknown} message */
  publish(message) {
    for (const listener of this.#listeners) {
      try {
        listener(message, this.name);
      } catch (error) {
        reportSoon(error);
      }
    }
  }

  /** @type {(message: unknown, run: Function, receiver?: unknown, ...args: unknown[]) => any} */
  runStores(message, run, receiver, ...args) {
    let call = () => {
      this.publish(message);
      return Reflect.apply(run, receiver, args);
    };
    for (const [storage, transform] of this.#storages) {
      const inner = call;
      call = () => storage.run(transform(message), inner);
    }
    return call();
  }

  #checkIsModelled() {
    if (NODES_OWN.test(String(this.name))) refuse(`listening to the diagnostics channel ${String(this.name)}`);
  }
}

/** @param {string | symbol} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol')
    throw invalidArgType('channel', 'one of type string or symbol', name);
  return channels.get(name) ?? new Channel(name);
}

class TracingChannel {
  /** @param {any} named A name, or the five channels. */
  constructor(named) {
    const [start, end, asyncStart, asyncEnd, error] = STAGES.map((stage) =>
      typeof named === 'string' ? channel(`tracing:${named}:${stage}`) : /** @type {Channel} */ (named[stage]),
    );
    this.start = start;
    this.end = end;
    this.asyncStart = asyncStart;
    this.asyncEnd = asyncEnd;
    this.error = error;
  }

  get hasSubscribers() {
    return STAGES.some((stage) => this[stage].hasSubscribers);
  }

  /** @param {Record<string, Function>} listeners */
  subscribe(listeners) {
    for (const stage of STAGES) if (listeners[stage]) this[stage].subscribe(listeners[stage]);
  }

  /** @param {Record<string, Function>} listeners */
  unsubscribe(listeners) {
    return !STAGES.map((stage) => !listeners[stage] || this[stage].unsubscribe(listeners[stage])).includes(false);
  }

  /** @type {(run: Function, context?: any, receiver?: unknown, ...args: unknown[]) => unknown} */
  traceSync(run, context = {}, receiver, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(run, receiver, args);
    return this.#trace(context, () => (context.result = Reflect.apply(run, receiver, args)));
  }

  /** @type {(run: Function, context?: any, receiver?: unknown, ...args: unknown[]) => unknown} */
  tracePromise(run, context = {}, receiver, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(run, receiver, args);
    const goOn = () => [this.asyncStart, this.asyncEnd].forEach((stage) => stage.publish(context));
    const pass = (/** @type {unknown} */ result) => {
      context.result = result;
      goOn();
      return result;
    };
    const fail = (/** @type {unknown} */ error) => {
      this.#noteError(context, error);
      goOn();
      return Promise.reject(error);
    };
    return this.#trace(context, () => Promise.resolve(Reflect.apply(run, receiver, args)).then(pass, fail));
  }

  /** @type {(run: Function, position?: number, context?: any, receiver?: unknown, ...args: any[]) => unknown} */
  traceCallback(run, position = -1, context = {}, receiver, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(run, receiver, args);
    const callback = args.at(position);
    checkType(callback, 'function', 'callback');
    args.splice(position, 1, (/** @type {unknown[]} */ ...results) => {
      if (results[0]) this.#noteError(context, results[0]);
      else context.result = results[1];
      return this.asyncStart.runStores(context, () => {
        try {
          return callback(...results);
        } finally {
          this.asyncEnd.publish(context);
        }
      });
    });
    return this.#trace(context, () => Reflect.apply(run, receiver, args));
  }

  /** @type {(context: any, call: () => unknown) => unknown} */
  #trace(context, call) {
    return this.start.runStores(context, () => {
      try {
        return call();
      } catch (error) {
        this.#noteError(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  /** @type {(context: any, error: unknown) => void} */
  #noteError(context, error) {
    context.error = error;
    this.error.publish(context);
  }
}

module.exports = {
  channel,
  hasSubscribers: (/** @type {string} */ name) => channels.get(name)?.hasSubscribers ?? false,
  /** @type {(name: string, listener: Function) => void} */
  subscribe: (name, listener) => channel(name).subscribe(listener),
  ...(rules.hasTracingChannel && { tracingChannel: (/** @type {unknown} */ named) => new TracingChannel(named) }),
  /** @type {(name: string, listener: Function) => boolean} */
  unsubscribe: (name, listener) => channel(name).unsubscribe(listener),
  Channel,
};
refuseCalls(module.exports, 'diagnostics_channel', ['boundedChannel', 'BoundedChannel']);
