// The functions of `events` that take an emitter or an event target alike.
'use strict';

const { checkSignal, checkType, invalidArgType, outOfRange } = require('../../web/errors.js');
const { unstoppable } = require('../../web/listener-options.js');

/** @type {(limit: any, name: string) => void} */
function checkLimit(limit, name) {
  if (rules.listenerLimitIsTypeChecked) {
    checkType(limit, 'number', name);
    if (!(limit >= 0)) throw outOfRange(name, '>= 0', limit);
  } else if (typeof limit !== 'number' || !(limit >= 0)) {
    throw outOfRange(name === 'setMaxListeners' ? 'n' : name, 'a non-negative number', limit);
  }
}

/** @type {(target: any, name?: string) => import('../../web/event-target.js').Registry} */
function registryOf(target, name = 'emitter') {
  const registry = require('../../web/event-target.js').registries.get(target);
  if (!registry) throw invalidArgType(name, 'an instance of EventEmitter or EventTarget', target);
  return registry;
}

/** @type {(emitter: any, name: any) => any[]} */
function getEventListeners(emitter, name) {
  if (typeof emitter.listeners === 'function') return emitter.listeners(name);
  return Array.from(registryOf(emitter).byType.get(name) ?? [], (entry) => entry.listener);
}

/** @type {(emitter: any) => number} */
const getMaxListeners = (emitter) =>
  typeof emitter?.getMaxListeners === 'function' ? emitter.getMaxListeners() : registryOf(emitter).limit;

/** @type {(emitter: any, limit: number) => void} */
function setMaxListeners(emitter, limit) {
  if (typeof emitter.setMaxListeners === 'function') emitter.setMaxListeners(limit);
  else Object.assign(registryOf(emitter, 'eventTargets'), { limit, warned: false });
}

/**
 * Listens on an emitter or an event target, and returns the function that stops listening.
 * @type {(source: any, name: any, listener: (...args: any[]) => void, once?: boolean) => () => void}
 */
function subscribe(source, name, listener, once = false) {
  if (typeof source.on === 'function') {
    source[once ? 'once' : 'on'](name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source.addEventListener !== 'function') {
    throw invalidArgType('emitter', 'an instance of EventEmitter', source);
  }
  source.addEventListener(name, listener, { once, [unstoppable]: once });
  return () => source.removeEventListener(name, listener);
}

/** @type {(signal: any, listener: (...args: any[]) => void) => object} */
function addAbortListener(signal, listener) {
  checkSignal(signal ?? null, 'signal');
  checkType(listener, 'function', 'listener');
  let dispose = () => {};
  if (signal.aborted) require('../ticks.js').queueMicrotask(() => listener());
  else dispose = subscribe(signal, 'abort', listener, true);
  return { __proto__: null, [Symbol.dispose]: dispose };
}

module.exports = {
  addAbortListener,
  checkLimit,
  getEventListeners,
  getMaxListeners,
  setMaxListeners,
  subscribe,
};
