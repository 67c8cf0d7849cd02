// Promises that are rejected with no handler, and those that get one late.
'use strict';

const context = require('./context.js');
const lifecycle = require('./lifecycle.js');

const host = binding('host');

/** @typedef {{ reason: unknown, id: number, scope: import('./context.js').Scope }} Rejection */

/** @type {Map<Promise<unknown>, Rejection>} */
let unreported = new Map();
/** @type {WeakMap<Promise<unknown>, number>} */
const reported = new WeakMap();
/** @type {{ promise: Promise<unknown>, id: number }[]} */
const handledLate = [];
let lastId = 0;

/** @type {(warning: string, type: string, code?: string) => void} */
const warn = (warning, type, code) => require('./process/warnings.js').warn(warning, type, code);

/** @type {(promise: Promise<unknown>, reason: unknown, handled: boolean) => void} */
function track(promise, reason, handled) {
  if (!handled) {
    unreported.set(promise, { reason, id: ++lastId, scope: context.tracking.tracker?.scopeOfRejection(promise) });
    return;
  }
  const id = reported.get(promise);
  if (!unreported.delete(promise) && id !== undefined) handledLate.push({ promise, id });
}

/** Runs when both queues are empty. */
function report() {
  context.enter(undefined);
  for (let late = handledLate.shift(); late; late = handledLate.shift()) {
    if (!lifecycle.emit('rejectionHandled', late.promise)) {
      warn(`Promise rejection was handled asynchronously (rejection id: ${late.id})`, 'PromiseRejectionHandledWarning');
    }
  }
  const batch = unreported;
  unreported = new Map();
  for (const [promise, { reason, id, scope }] of batch) {
    context.enter(scope);
    reported.set(promise, id);
    const listened = lifecycle.hasListener('unhandledRejection');
    if (listened || !rules.unhandledRejectionThrows)
      host.uncaught(require('./crash.js').summarise(reason), true, listened);
    if (lifecycle.emit('unhandledRejection', reason, promise)) continue;
    host.noteUnhandled(promise);
    if (rules.unhandledRejectionThrows) lifecycle.uncaught(isErrorLike(reason) ? reason : wrap(reason), true);
    else warnOfRejection(reason, id);
  }
}

/** @param {any} value */
const isErrorLike = (value) =>
  typeof value === 'object' && value !== null && (value instanceof Error || Object.hasOwn(value, 'stack'));

/**
 * V8's description of a value, which runs none of the program's code.
 * @param {any} value
 */
function describe(value) {
  if (value === null || typeof value !== 'object') return String(value);
  return Array.isArray(value) ? '[object Array]' : `#<${value.constructor?.name ?? 'Object'}>`;
}

const ORIGIN =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';

/** @param {unknown} reason */
function wrap(reason) {
  class UnhandledPromiseRejection extends Error {
    name = 'UnhandledPromiseRejection';
    code = 'ERR_UNHANDLED_REJECTION';
  }
  const error = new UnhandledPromiseRejection(`${ORIGIN} The promise rejected with the reason "${describe(reason)}".`);
  if (rules.wrappedRejectionHasFrames)
    error.stack = `${error}\n    at processPromiseRejections (node:internal/process/promises)`;
  return error;
}

/** @type {(reason: any, id: number) => void} */
function warnOfRejection(reason, id) {
  const type = 'UnhandledPromiseRejectionWarning';
  warn(isErrorLike(reason) ? reason.stack : describe(reason), type);
  warn(`Unhandled promise rejection. ${ORIGIN} (rejection id: ${id})`, type);
}

module.exports = { report, track };
