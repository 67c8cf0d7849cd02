// Promises that are rejected with no handler, and those that get one late. Both are told of in a task.
'use strict';

const { dispatch, isHeard } = require('./dispatch.js');
const { classes, trusted } = require('./events.js');
const { queueTask } = require('./tasks.js');

const host = binding('host');

/** Those that have no handler and have not been reported, with their reasons. @type {Map<Promise<unknown>, unknown>} */
const unhandled = new Map();
/** Those of them that were rejected since the last checkpoint. @type {Promise<unknown>[]} */
let recent = [];
/** @type {WeakMap<Promise<unknown>, unknown>} */
const reported = new WeakMap();

/** @type {(type: string, promise: Promise<unknown>, reason: unknown) => import('./tasks.js').Steps<boolean>} */
function fire(type, promise, reason) {
  const init = { promise, reason, cancelable: type === 'unhandledrejection' };
  return dispatch(globalThis, trusted(type, init, classes.PromiseRejectionEvent));
}

/** @type {(promise: Promise<unknown>, reason: unknown, handled: boolean) => void} */
function track(promise, reason, handled) {
  if (!handled) {
    unhandled.set(promise, reason);
    recent.push(promise);
  } else if (!unhandled.delete(promise) && reported.delete(promise)) {
    const type = 'rejectionhandled';
    queueTask({ api: type, name: type }, () => fire(type, promise, reason));
  }
}

/** Runs as a checkpoint ends. */
function queueReport() {
  const batch = recent.filter((promise) => unhandled.has(promise));
  recent = [];
  if (batch.length > 0) queueTask({ api: 'unhandledrejection', name: 'unhandledrejection' }, () => report(batch));
}

/** @type {(batch: Promise<unknown>[]) => import('./tasks.js').Steps} */
function* report(batch) {
  const faults = require('./faults.js');
  for (const promise of batch) {
    if (!unhandled.has(promise)) continue;
    const reason = unhandled.get(promise);
    const isListenedFor = isHeard(globalThis, 'unhandledrejection');
    host.uncaught(faults.summarise(reason), true, isListenedFor);
    if (!isListenedFor) host.noteUnhandled(promise);
    if (yield* fire('unhandledrejection', promise, reason)) faults.print('Uncaught (in promise)', reason);
    if (unhandled.delete(promise)) reported.set(promise, reason);
  }
}

module.exports = { queueReport, track };
