// `before`, `after`, `beforeEach` and `afterEach`.
'use strict';

const { Attempt, failure } = require('./attempt.js');
const { readLimits } = require('./options.js');

/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookKind */

/** The microtasks from a hook's end until the runner goes on, beyond the two that it takes to notice. */
const HOPS_AFTER_HOOK = 6;

class Hook {
  /** The latest call. @type {InstanceType<typeof Attempt> | undefined} */
  attempt;

  /**
   * @param {HookKind} kind
   * @param {unknown} run
   * @param {unknown} options
   */
  constructor(kind, run, options) {
    this.kind = kind;
    this.run = typeof run === 'function' ? run : () => {};
    this.limits = readLimits(options);
  }

  /** @param {import('./test.js').AnyTest} test The one whose context it is given. */
  start(test) {
    const attempt = (this.attempt = new Attempt(test, this.kind));
    attempt.limit({ timeout: this.limits.timeout ?? Infinity, signal: this.limits.signal });
    attempt.follow(() => attempt.call(this.run, test.context));
    return attempt;
  }
}

/**
 * Runs hooks in turn until one fails, and gives that failure. A `before` runs once, however often it is asked for.
 * @param {Hook[]} hooks
 * @param {import('./test.js').AnyTest} test
 * @returns {import('./steps.js').Steps<import('./attempt.js').Failure | undefined>}
 */
function* runHooks(hooks, test) {
  for (const hook of hooks) {
    const earlier = hook.kind === 'before' ? hook.attempt : undefined;
    const attempt = earlier ?? hook.start(test);
    yield attempt.ended;
    if (!earlier) yield HOPS_AFTER_HOOK;
    if (attempt.error) {
      return Object.assign(failure(attempt.error.cause, 'hookFailed'), { message: `failed running ${hook.kind} hook` });
    }
  }
  return undefined;
}

module.exports = { Hook, runHooks };
