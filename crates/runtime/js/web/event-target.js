// EventTarget.
'use strict';

const { platform } = require('../language/platform.js');
const { checkSignal, codedError, invalidArgType, invalidArgValue } = require('./errors.js');
const { CustomEvent, Event, MessageEvent, eventSlots } = require('./event.js');
const { Slots, expose, inspectCustom, needArguments, showAs } = require('./interface.js');
const { unstoppable } = require('./listener-options.js');

/**
 * @typedef {object} Entry
 * @property {any} listener
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} unstoppable
 * @property {boolean} wantsValue It was added in an emitter's style, and gets the payload instead of an event.
 */

/**
 * @typedef {object} Registry
 * @property {Map<string, Set<Entry>>} byType
 * @property {Record<string, unknown>} handlers The values of `onabort` and the like, by event type.
 * @property {number} limit
 * @property {boolean} warned
 * @property {(type: string) => void} [changed] Told when the listeners of a type change.
 */

/** @type {InstanceType<typeof Slots<Registry>>} */
const registries = new Slots('EventTarget');
/** An option of `addEventListener` that sets `Entry.wantsValue`. */
const wantsValue = Symbol('wantsValue');

/** @param {any} type */
function typeName(type) {
  if (typeof type === 'symbol') throw invalidArgValue('value', type);
  return String(type);
}

/**
 * Whether there is a listener at all. Any object is one, since it may gain a `handleEvent` later.
 * @param {unknown} listener
 */
function isListener(listener) {
  if (listener === undefined || listener === null) return false;
  if (typeof listener === 'function' || typeof listener === 'object') return true;
  throw invalidArgType('listener', 'an instance of EventListener', listener);
}

/** @param {any} options */
function readOptions(options) {
  if (typeof options === 'boolean') return { capture: options };
  if (options === null) return {};
  if (Object(options) !== options) throw invalidArgType('options', 'of type object', options);
  return options;
}

/** @type {(entries: Set<Entry> | undefined, listener: unknown, capture: boolean) => Entry | undefined} */
const find = (entries, listener, capture) =>
  [...(entries ?? [])].find((entry) => entry.listener === listener && entry.capture === capture);

/** @type {(registry: Registry, type: string, entry: Entry | undefined) => void} */
function remove(registry, type, entry) {
  const entries = registry.byType.get(type);
  if (!entry || !entries?.delete(entry)) return;
  if (entries.size === 0) registry.byType.delete(type);
  registry.changed?.(type);
}

/**
 * A listener's exception does not reach the dispatcher. It is thrown again from a tick.
 * @param {unknown} error
 */
function throwLater(error) {
  platform.soon('dispatchEvent', () => {
    throw error;
  });
}

/** @type {(listener: any, argument: unknown) => Promise<void>} */
async function callHandleEvent(listener, argument) {
  if (listener.handleEvent) await listener.handleEvent(argument);
}

/** @type {(target: object, listener: any, argument: unknown) => void} */
function call(target, listener, argument) {
  try {
    const result =
      typeof listener === 'function' ? listener.call(target, argument) : callHandleEvent(listener, argument);
    const then = result?.then;
    if (typeof then === 'function') then.call(result, undefined, throwLater);
  } catch (error) {
    throwLater(error);
  }
}

/**
 * Calls the listeners of `type`. The event is made only if one of them wants it.
 * @type {(target: object, type: string, value: unknown, makeEvent: () => object) => void}
 */
function notify(target, type, value, makeEvent) {
  const registry = registries.of(target);
  const entries = registry.byType.get(type) ?? new Set();
  /** @type {object | undefined} */
  let event;
  /** @type {import('./event.js').EventState | undefined} */
  let state;
  // Looking one ahead, as Node does: a listener added by the last one is not called, and one added earlier is.
  const iterator = entries.values();
  for (let entry = iterator.next().value, next; entry; entry = next) {
    next = iterator.next().value;
    if (!entries.has(entry) || (state?.silenced && !entry.unstoppable)) continue;
    if (entry.once) remove(registry, type, entry);
    if (entry.wantsValue) {
      call(target, entry.listener, value);
      continue;
    }
    event ??= makeEvent();
    state ??= Object.assign(eventSlots.of(event), { target, dispatching: true });
    state.passive = entry.passive;
    call(target, entry.listener, event);
    // In Node only the first listener sees a `currentTarget`.
    state.dispatching = state.passive = false;
  }
}

class EventTarget {
  constructor() {
    registries.set(this, { byType: new Map(), handlers: {}, limit: platform.listenerLimit(), warned: false });
  }

  /** @type {(type: any, listener: any, options?: any) => void} */
  addEventListener(type, listener, options = {}) {
    const registry = registries.of(this);
    needArguments(arguments.length, 'type', 'listener');
    const given = readOptions(options);
    const { once, capture, passive, signal } = given;
    checkSignal(signal, 'options.signal');
    if (signal?.aborted) return;
    if (!isListener(listener)) {
      const warning = new Error(`addEventListener called with ${listener} which has no effect.`);
      Object.assign(warning, { name: 'AddEventListenerArgumentTypeWarning', target: this, type });
      platform.warn(warning);
      return;
    }

    const name = typeName(type);
    const current = () => find(registry.byType.get(name), listener, Boolean(capture));
    signal?.addEventListener('abort', () => remove(registry, name, current()), { once: true, [unstoppable]: true });
    if (current()) return;
    const entries = registry.byType.get(name) ?? new Set();
    registry.byType.set(name, entries);
    entries.add({
      listener,
      capture: Boolean(capture),
      once: Boolean(once),
      passive: Boolean(passive),
      unstoppable: given[unstoppable] === true,
      wantsValue: given[wantsValue] === true,
    });
    if (registry.limit > 0 && entries.size > registry.limit && !registry.warned) {
      registry.warned = true;
      platform.warnOfListeners(this, name, entries.size, registry.limit);
    }
    registry.changed?.(name);
  }

  /** @type {(type: any, listener: any, options?: any) => void} */
  removeEventListener(type, listener, options = {}) {
    const registry = registries.of(this);
    needArguments(arguments.length, 'type', 'listener');
    if (!isListener(listener)) return;
    const name = typeName(type);
    remove(registry, name, find(registry.byType.get(name), listener, options?.capture === true));
  }

  /** @param {any} event */
  dispatchEvent(event) {
    registries.of(this);
    needArguments(arguments.length, 'event');
    const state = eventSlots.get(event);
    if (!state) throw invalidArgType('event', 'an instance of Event', event);
    if (state.dispatching) {
      throw codedError(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    }
    state.target = this;
    if (!state.silenced) notify(this, event.type, event, () => event);
    return event.defaultPrevented !== true;
  }

  /** @type {(depth: number, options: object) => unknown} */
  [inspectCustom](depth, options) {
    return showAs(this, {}, depth, options);
  }
}

/**
 * Adds the property `on<type>`. Its listener keeps the place that it took when the property was first set.
 * @type {(prototype: object, type: string) => void}
 */
function defineHandler(prototype, type) {
  Object.defineProperty(prototype, `on${type}`, {
    get() {
      return registries.of(this).handlers[type] ?? null;
    },
    set(handler) {
      const { handlers, changed } = registries.of(this);
      const listening = type in handlers;
      handlers[type] = handler;
      if (listening) {
        changed?.(type);
        return;
      }
      this.addEventListener(type, (/** @type {object} */ event) => {
        const current = handlers[type];
        return typeof current === 'function' ? current.call(this, event) : undefined;
      });
    },
    configurable: true,
  });
}

expose(EventTarget);

module.exports = {
  CustomEvent,
  Event,
  EventTarget,
  MessageEvent,
  defineHandler,
  notify,
  registries,
  wantsValue,
};
