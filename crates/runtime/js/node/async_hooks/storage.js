// `AsyncLocalStorage`.
'use strict';

const { checkObject, checkType } = require('../../web/errors.js');
const { AsyncResource } = require('./resource.js');
const tracker = require('./tracker.js');

const { isInspected } = binding('context');

/** @type {(store: unknown, outer?: import('./tracker.js').Entry) => import('./tracker.js').Entry} */
const entryFor = (store, outer) => (isInspected ? { store, outer } : { store });

class AsyncLocalStorage {
  /** @type {unknown} */
  #defaultValue;
  /** @type {string | undefined} */
  #name;

  /** @param {{ defaultValue?: unknown, name?: string }} [options] */
  constructor(options = {}) {
    if (!rules.storesLiveOnResources) {
      checkObject(options, 'options');
      this.#defaultValue = options.defaultValue;
      this.#name = options.name === undefined ? '' : `${options.name}`;
    }
    tracker.start();
    if (isInspected) require('./losses.js').follow(this, this.#defaultValue);
  }

  /** @param {Function} run */
  static bind(run) {
    checkType(run, 'function', 'fn');
    return AsyncResource.bind(run);
  }

  static snapshot() {
    return AsyncLocalStorage.bind((/** @type {Function} */ run, /** @type {unknown[]} */ ...args) => run(...args));
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const entry = tracker.entryOf(this);
    return entry ? entry.store : this.#defaultValue;
  }

  /** @param {unknown} store */
  enterWith(store) {
    tracker.setEnabled(this, true);
    const outer = tracker.entryOf(this);
    if (outer) outer.wasReplaced = true;
    tracker.setEntry(this, entryFor(store, outer));
  }

  /** @type {(store: unknown, run: Function, ...args: unknown[]) => any} */
  run(store, run, ...args) {
    if (Object.is(store, this.getStore())) return Reflect.apply(run, null, args);
    tracker.setEnabled(this, true);
    const outer = tracker.entryOf(this) ?? { store: this.#defaultValue };
    tracker.setEntry(this, entryFor(store, outer));
    try {
      return Reflect.apply(run, null, args);
    } finally {
      tracker.setEntry(this, outer);
    }
  }

  /** @type {(run: Function, ...args: unknown[]) => any} */
  exit(run, ...args) {
    if (!rules.storesLiveOnResources) return this.run(undefined, run, ...args);
    if (!tracker.isEnabled(this)) return Reflect.apply(run, null, args);
    tracker.setEnabled(this, false);
    try {
      return Reflect.apply(run, null, args);
    } finally {
      tracker.setEnabled(this, true);
    }
  }

  disable() {
    if (rules.storesLiveOnResources) tracker.setEnabled(this, false);
    else tracker.currentStores().delete(this);
  }
}

if (rules.storesLiveOnResources) Reflect.deleteProperty(AsyncLocalStorage.prototype, 'name');
if (rules.storageHasScopes) {
  /** @type {(this: AsyncLocalStorage, store: unknown) => object} */
  const withScope = function (store) {
    return new (require('./run-scope.js').RunScope)(this, store);
  };
  Object.defineProperty(AsyncLocalStorage.prototype, 'withScope', {
    value: withScope,
    writable: true,
    configurable: true,
  });
}

module.exports = { AsyncLocalStorage };
