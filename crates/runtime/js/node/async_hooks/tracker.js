// Which stores are current. Up to Node 22 they belong to a resource, such as a timer, and from 24 to the continuation.
'use strict';

const { tracking } = require('../context.js');
const promises = require('./promises.js');

/**
 * @typedef {object} Entry One entering of a store.
 * @property {unknown} store
 * @property {Entry} [outer] The one that was current then. Only a run that looks at values keeps it.
 * @property {boolean} [wasReplaced] Whether `enterWith` has been called while it was current.
 */
/** @typedef {Map<object, Entry>} Stores By their storage. One is never changed by entering a store. */
/** @typedef {{ stores: Stores }} Scope What a resource, such as a timer or a socket, runs its callbacks in. */

/** @type {Stores} */
const NONE = new Map();
/** Those of a promise that was chained before Node began to follow promises. @type {Stores} */
const UNFOLLOWED = new Map();
/** Storages whose stores are not passed on, where that is a property of the storage. @type {Set<object>} */
const disabled = new Set();

/** @type {Scope} */
let scope = { stores: NONE };
let stores = NONE;
/** `beforeExit` and `exit` share a resource. @type {Scope} */
const processScope = { stores: NONE };
/** The resource of a microtask that has none of its own, such as the one that runs the entry module. @type {Scope} */
const topLevelScope = { stores: NONE };
/** Where stores live on resources, a promise becomes one only once a store has been entered. */
let followsPromises = !rules.storesLiveOnResources;

/** What new work inherits. */
function inherited() {
  if (disabled.size === 0 || stores.size === 0) return stores;
  return new Map([...stores].filter(([storage]) => !disabled.has(storage)));
}

/** @param {Stores} next */
function makeCurrent(next) {
  stores = next;
  if (followsPromises) promises.changeTo(inherited());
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

/** @type {(storage: object, entry: Entry) => void} */
function setEntry(storage, entry) {
  followsPromises = true;
  makeCurrent(new Map(stores).set(storage, entry));
  if (rules.storesLiveOnResources) scope.stores = stores;
}

/** @type {(storage: object, isEnabled: boolean) => void} */
function setEnabled(storage, isEnabled) {
  if (isEnabled !== disabled.has(storage)) return;
  if (isEnabled) disabled.delete(storage);
  else disabled.add(storage);
  makeCurrent(stores);
}

/** @type {(given: Stores) => Scope} */
const scopeOfPromise = (given) => (given === UNFOLLOWED ? topLevelScope : { stores: given });

/** The scope of the latest `then` callback, with the stores that it began with. @type {[Scope, Stores] | undefined} */
let reaction;

/** @type {(given: Stores, isAwait: boolean) => void} */
function resume(given, isAwait) {
  // The promise that a `then` gave becomes a resource late, but an early `await` has none. Before the first store,
  // no microtask has one.
  const hasNoResource = isAwait || !followsPromises;
  enter(hasNoResource || given !== UNFOLLOWED ? scopeOfPromise(given) : undefined);
  reaction = hasNoResource ? undefined : [scope, given];
}

/** Where a listener hears that a promise, which is being rejected now, has no handler. @param {object} promise */
function scopeOfRejection(promise) {
  if (!rules.storesLiveOnResources) return { stores: inherited() };
  const made = promises.storesOf(promise);
  // A `then` callback that has just thrown ran with this promise as its resource, and may have entered a store on it.
  const hasThrown = reaction?.[0] === scope && reaction[1] === made && binding('source').statement() === undefined;
  return hasThrown ? { stores: inherited() } : scopeOfPromise(made);
}

/** Begins to carry stores, which slows every promise and callback from here on. */
function start() {
  if (tracking.tracker) return;
  tracking.tracker = module.exports;
  if (binding('context').isInMicrotask()) scope = topLevelScope;
  promises.follow(UNFOLLOWED, resume);
}

module.exports = {
  /** @returns {Scope} */
  capture: () => ({ stores: inherited() }),
  currentStores: () => stores,
  enter,
  /** @param {object} storage */
  entryOf: (storage) => (disabled.has(storage) ? undefined : stores.get(storage)),
  enterProcess: () => enter(processScope),
  enterTopLevel: () => enter(topLevelScope),
  isEnabled: (/** @type {object} */ storage) => !disabled.has(storage),
  scopeOfRejection,
  setEnabled,
  setEntry,
  start,
  within,
};
