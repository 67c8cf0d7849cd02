// `scheduler.postTask` and `scheduler.yield`.
'use strict';

const { abortSteps } = require('./event-target.js');
const { complete, failedTo } = require('./surface.js');
const { cancel, current, infoFor, queueTask } = require('./tasks.js');

const { refuse } = binding('host');

/** @typedef {{ priority: 'background' | 'normal' | 'blocking', signal?: any }} Origin What `yield` inherits. */

/** @type {Record<string, Origin['priority']>} */
const PRIORITIES = { background: 'background', 'user-visible': 'normal', 'user-blocking': 'blocking' };
/** @type {Origin} */
const USUAL = { priority: 'normal' };

/** The promises of async callbacks that would pass on an unusual priority or a signal. @type {Promise<unknown>[]} */
const unusualCalls = [];
/** How many of those calls wait for a `yield`, and so for nothing else. */
let unusualYields = 0;

/** @param {Origin} origin */
const isUnusual = (origin) => origin.priority !== 'normal' || origin.signal !== undefined;

/** Chromium carries a task's priority across each `await`. Here it lasts only for the task and its microtasks. */
function inheritedOrigin() {
  if (current.origin) return /** @type {Origin} */ (current.origin);
  const isPending = (/** @type {Promise<unknown>} */ call) => binding('page').isPending(call);
  if (unusualCalls.filter(isPending).length > unusualYields) {
    refuse('scheduler.yield while a task with a priority or a signal awaits something else');
  }
  return USUAL;
}

/** @type {(signal: any, id: number, reject: (reason: unknown) => void) => void} */
function withdrawOnAbort(signal, id, reject) {
  abortSteps.get(signal)?.push(() => {
    cancel(id);
    reject(signal.reason);
  });
}

class Scheduler {
  /** @type {(callback: Function, options?: any) => Promise<unknown>} */
  postTask(callback, options = undefined) {
    return new Promise((resolve, reject) => {
      const { priority = 'user-visible', delay = 0, signal } = options ?? {};
      const fail = (/** @type {string} */ problem) => new TypeError(failedTo('Scheduler', 'postTask', problem));
      if (typeof callback !== 'function') throw fail("parameter 1 is not of type 'Function'.");
      if (!Object.hasOwn(PRIORITIES, priority)) {
        const problem = `The provided value '${priority}' is not a valid enum value of type TaskPriority.`;
        throw fail(`Failed to read the 'priority' property from 'SchedulerPostTaskOptions': ${problem}`);
      }
      signal?.throwIfAborted();
      const origin = { priority: PRIORITIES[priority], signal };
      // The promise settles only after the checkpoint that follows the callback.
      function* run() {
        current.origin = origin;
        let settle;
        try {
          const result = callback();
          if (isUnusual(origin) && result instanceof Promise) unusualCalls.push(result);
          settle = () => resolve(result);
        } catch (error) {
          settle = () => reject(error);
        }
        yield 'scheduler.postTask';
        settle();
      }
      const id = queueTask(infoFor('scheduler.postTask', callback), run, origin.priority, delay >>> 0);
      withdrawOnAbort(signal, id, reject);
    });
  }

  yield() {
    const origin = inheritedOrigin();
    return new Promise((resolve, reject) => {
      origin.signal?.throwIfAborted();
      unusualYields += Number(isUnusual(origin));
      const resume = () => {
        unusualYields -= Number(isUnusual(origin));
        current.origin = origin;
        resolve(undefined);
      };
      withdrawOnAbort(origin.signal, queueTask({ api: 'scheduler.yield' }, resume, `${origin.priority}Yield`), reject);
    });
  }
}
complete(Scheduler);

module.exports = { scheduler: new Scheduler() };
