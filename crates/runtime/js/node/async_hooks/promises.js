// Gives each microtask the stores of the `then` or the `await` that it continues.
//
// A microtask begins with the stores under which it was queued, which is right unless it waited for a pending promise.
// So before the stores change, each reaction that has begun to wait since the last change is wrapped in a function that
// brings them back. The engine has no hook on `await`, but `await` and `then` each either make a promise or read the
// `constructor` of theirs, and that tells which promises to look at.
'use strict';

/** @typedef {import('./tracker.js').Stores} Stores */

const engine = binding('context');
const { classOf } = binding('values');

/** The promises that may have reactions which are not wrapped yet. @type {Set<Promise<unknown>>} */
let touched = new Set();
const wrappers = new WeakSet();
/** Where stores live on resources, a promise is one. @type {WeakMap<object, Stores>} */
const storesAtMaking = new WeakMap();
/** The stores of each stretch between two changes, from the oldest that may have a microtask. @type {Map<number, Stores>} */
const epochs = new Map();
let [oldestEpoch, epoch] = [0, 0];
/** So many are looked at even with no change, so that they can be freed. */
const MOST_TOUCHED = 500;

/** @type {Stores} */
let current;
/** @type {Stores} */
let none;
/** @type {(stores: Stores) => void} */
let resume;
let isResumingAwait = false;

/** @type {(promise: Promise<unknown>, stores: Stores) => void} */
function wrapReactions(promise, stores) {
  engine.replaceHandlers(promise, (handler) => {
    if (wrappers.has(handler)) return undefined;
    const wrapper = (/** @type {unknown} */ value) => {
      resume(stores);
      return handler(value);
    };
    wrappers.add(wrapper);
    return wrapper;
  });
}

function wrapTouched() {
  if (touched.size === 0) return;
  const promises = touched;
  touched = new Set();
  promises.forEach((promise) => wrapReactions(promise, current));
}

/** @param {Stores} stores */
function changeTo(stores) {
  if (stores === current) return;
  wrapTouched();
  current = stores;
  epochs.set(++epoch, stores);
  engine.beginEpoch(epoch);
}

/** What waits unwrapped for a promise that is not touched began to wait before there were stores. @param {any} promise */
function wrapEarlyReactions(promise) {
  if (!touched.has(promise)) wrapReactions(promise, none);
}

/** @param {object} promise */
const storesOf = (promise) => storesAtMaking.get(promise) ?? none;

/** @type {PromiseListener} */
const listener = {
  made(promise) {
    touched.add(promise);
    if (rules.storesLiveOnResources && current !== none) storesAtMaking.set(promise, current);
  },
  fulfilled: wrapEarlyReactions,
  followsThenable(promise) {
    if (rules.storesLiveOnResources) resume(storesOf(promise));
  },
  beginsMicrotask(queuedIn, isAwait) {
    isResumingAwait = isAwait;
    if (touched.size > MOST_TOUCHED) wrapTouched();
    while (oldestEpoch < queuedIn) epochs.delete(oldestEpoch++);
    resume(epochs.get(queuedIn) ?? none);
  },
};

/**
 * @param {Stores} empty
 * @param {(stores: Stores, isAwait: boolean) => void} enter Makes stores the current ones.
 */
function follow(empty, enter) {
  current = none = empty;
  resume = (stores) => enter(stores, isResumingAwait);
  engine.listen(listener);
  let { constructor } = Promise.prototype;
  Reflect.defineProperty(Promise.prototype, 'constructor', {
    get() {
      if (classOf(this) === 'Promise') {
        wrapEarlyReactions(this);
        touched.add(/** @type {any} */ (this));
      }
      return constructor;
    },
    set(value) {
      if (this === Promise.prototype) constructor = value;
      else Object.defineProperty(this, 'constructor', { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

module.exports = { changeTo, follow, storesOf };
