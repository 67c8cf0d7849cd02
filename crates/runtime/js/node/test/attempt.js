// One call of a test's or a hook's function. It ends with the function, or sooner if something interrupts it.
'use strict';

const { AsyncLocalStorage } = require('../async_hooks/storage.js');
const { codedError } = require('../../web/errors.js');
const { setOwnTimeout } = require('../timeouts.js');
const { latch } = require('./steps.js');

const { offerReceiver } = binding('language');

/** @typedef {Error & { code: string, failureType: string, cause: unknown }} Failure */

/** The attempt whose function began the code that is running. */
const attempts = new AsyncLocalStorage();
/** The kinds of failure that the report counts as cancelled. */
const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/**
 * The error that `t.error` gives.
 * @type {(cause: any, failureType: string) => Failure}
 */
function failure(cause, failureType) {
  const text = cause?.message ?? cause;
  const message = typeof text === 'string' ? text : require('../../web/inspect.js').inspect(text);
  return Object.assign(codedError(Error, 'ERR_TEST_FAILURE', message), { failureType, cause });
}

/** @param {Failure | undefined} error */
const isCancellation = (error) => CANCELLATIONS.includes(error?.failureType ?? '');

class Attempt {
  /** @type {Failure | undefined} */
  error;
  #end = latch();
  /** @type {(() => void)[]} */
  #cleanups = [];
  isOver = false;

  /**
   * @param {import('./test.js').AnyTest} test
   * @param {string} [hook] Its kind, if the function is a hook.
   */
  constructor(test, hook) {
    this.test = test;
    this.hook = hook;
  }

  /** Fulfils when it is over, however it went. */
  get ended() {
    return this.#end.promise;
  }

  /** @param {{ timeout: number, signal?: any }} limits */
  limit({ timeout, signal }) {
    if (timeout !== Infinity) {
      const expire = () => this.end(failure(`test timed out after ${timeout}ms`, 'testTimeoutFailure'));
      const timer = setOwnTimeout('node:test', expire, timeout);
      this.#cleanups.push(() => timer.close());
    }
    const abort = () => this.end(failure(signal.reason, 'testAborted'));
    if (signal?.aborted) return abort();
    signal?.addEventListener('abort', abort);
    this.#cleanups.push(() => signal?.removeEventListener('abort', abort));
  }

  /**
   * Calls the function, with a callback too if it declares a second parameter.
   * @type {(run: Function, context: object) => Promise<unknown>}
   */
  call(run, context) {
    const invoke = (/** @type {unknown[]} */ ...args) =>
      attempts.run(this, () => {
        offerReceiver(context);
        return Reflect.apply(run, context, args);
      });
    if (run.length !== 2) return Promise.resolve(invoke(context));
    return new Promise((resolve, reject) => {
      let calls = 0;
      const done = (/** @type {unknown} */ error) => {
        if (++calls === 2) throw failure('callback invoked multiple times', 'multipleCallbackInvocations');
        if (error) reject(error);
        else resolve(undefined);
      };
      if (invoke(context, done) instanceof Promise) {
        this.end(failure('passed a callback but also returned a Promise', 'callbackAndPromisePresent'));
      }
    });
  }

  /** Ends when what `start` gives has settled. @param {() => Promise<unknown>} start */
  follow(start) {
    const fail = (/** @type {unknown} */ cause) => this.end(failure(cause, 'testCodeFailure'));
    try {
      if (!this.isOver) start().then(() => this.end(), fail);
    } catch (cause) {
      fail(cause);
    }
  }

  /** Only the first call counts. @param {Failure} [error] */
  end(error) {
    if (this.isOver) return;
    this.isOver = true;
    this.error = error;
    this.#cleanups.forEach((cleanup) => cleanup());
    this.#end.open();
  }
}

const currentAttempt = () => /** @type {Attempt | undefined} */ (attempts.getStore());

module.exports = { Attempt, currentAttempt, failure, isCancellation };
