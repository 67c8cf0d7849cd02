// Which stores are current. Up to Node 22 they belong to a resource, such as a timer, and from 24 to the continuation.
'use strict';

const { tracking } = require('../context.js');
const promises = require('./promises.js');

/** @typedef {Map<object, unknown>} Stores By their storage. One is never changed by entering a store. */
/** @typedef {{ stores: Stores }} Scope What a resource, such as a timer or a socket, runs its callbacks in. */

/** @type {Stores} */
const NONE = new Map();
/** Storages whose stores are not passed on, where that is a property of the storage. @type {Set<object>} */
const disabled = new Set();

/** @type {Scope} */
let scope = { stores: NONE };
let stores = NONE;
/** `beforeExit` and `exit` share a resource. @type {Scope} */
const processScope = { stores: NONE };

/** What new work inherits. */
function inherited() {
  if (disabled.size === 0 || stores.size === 0) return stores;
  return new Map([...stores].filter(([storage]) => !disabled.has(storage)));
}

/** @param {Stores} next */
function makeCurrent(next) {
  stores = next;
  promises.changeTo(inherited());
}

/** @param {Scope | undefined} next */
function enter(next) {
  scope = next ?? { stores: NONE };
  makeCurrent(scope.stores);
}

/** @type {<T>(inner: Scope | undefined, run: () => T) => T} */
function within(inner, run) {
  const [outerScope, outerStores] = [scope, stores];
  enter(inner);
  try {
    return run();
  } finally {
    scope = outerScope;
    makeCurrent(rules.storesLiveOnResources ? scope.stores : outerStores);
  }
}

/** @type {(storage: object, store: unknown) => void} */
function setStore(storage, store) {
  makeCurrent(new Map(stores).set(storage, store));
  if (rules.storesLiveOnResources) scope.stores = stores;
}

/** @type {(storage: object, isEnabled: boolean) => void} */
function setEnabled(storage, isEnabled) {
  if (isEnabled !== disabled.has(storage)) return;
  if (isEnabled) disabled.delete(storage);
  else disabled.add(storage);
  makeCurrent(stores);
}

/** Begins to carry stores, which slows every promise and callback from here on. */
function start() {
  if (tracking.tracker) return;
  tracking.tracker = module.exports;
  promises.follow(NONE, (given) => enter({ stores: given }));
}

module.exports = {
  /** @returns {Scope} */
  capture: () => ({ stores: inherited() }),
  currentStores: () => stores,
  enter,
  enterProcess: () => enter(processScope),
  isEnabled: (/** @type {object} */ storage) => !disabled.has(storage),
  /** Where a listener hears that a promise, which is being rejected now, has no handler. @param {object} promise */
  scopeOfRejection: (promise) => ({ stores: rules.storesLiveOnResources ? promises.storesOf(promise) : inherited() }),
  setEnabled,
  setStore,
  start,
  within,
};
