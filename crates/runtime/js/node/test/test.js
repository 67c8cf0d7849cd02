// The tree of tests and suites, and when each one runs.
'use strict';

const loop = require('../loop.js');
const { Attempt, failure, isCancellation } = require('./attempt.js');
const { Hook, runHooks } = require('./hooks.js');
const { drive, latch } = require('./steps.js');

/** @typedef {import('./attempt.js').Failure} Failure */
/** @typedef {import('./hooks.js').HookKind} HookKind */
/** @typedef {import('./options.js').Declaration} Declaration */
/** @typedef {import('./steps.js').Steps} Steps */
/** @typedef {Test} AnyTest */

/**
 * What the tests of one process share.
 * @typedef {object} Session
 * @property {(test: Test) => any} makeContext
 * @property {(test: Test) => void} onEnd
 * @property {Promise<unknown>[]} builds One for the function of each suite, which may be async.
 */

const OUTLIVED_PARENT = 'test did not finish before its parent and was cancelled';
/** The microtasks that Node takes between the stages of a test, beyond those that this file takes anyway. */
const HOPS = { afterBody: 2, afterSubtests: 2, beforePlan: 3, afterSuite: 6 };

class Test {
  /** @type {'waiting' | 'running' | 'over'} */
  state = 'waiting';
  /** @type {Test[]} */
  children = [];
  /** @type {Record<HookKind, InstanceType<typeof Hook>[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {Failure | undefined} */
  error;
  /** @type {string[]} */
  diagnostics = [];
  /** What to do as it ends, such as restoring mocks. @type {(() => void)[]} */
  cleanups = [];
  /** Settles once the count of its plan is reached, or cannot be. @type {(() => Promise<unknown> | undefined) | undefined} */
  checkPlan;
  /** Whether `only` has taken it out of the run and of the report. */
  isLeftOut = false;
  runsOnlyMarked = false;
  hasBodyEnded = false;
  duration = 0;
  /** @type {boolean | string} */
  todo = false;
  concurrency = 1;
  timeout = Infinity;
  /** Its stack tells where the test was declared. */
  origin = new Error();
  site = binding('source').statement();
  attempt = new Attempt(this);
  /** @type {any} */
  #controller;
  /** The call of a suite's function. @type {InstanceType<typeof Attempt> | undefined} */
  #built;
  #end = latch();
  #childrenEnd = latch();
  #mayStartChildren = false;
  #startedChildren = 0;
  #runningChildren = 0;

  /**
   * @param {'root' | 'suite' | 'test'} kind
   * @param {Declaration} declared
   * @param {Session} session
   * @param {Test} [parent]
   */
  constructor(kind, declared, session, parent) {
    this.kind = kind;
    this.declared = declared;
    this.session = session;
    this.parent = parent;
    this.name = declared.name;
    this.skip = declared.skip || false;
    this.todo = declared.todo || (rules.testsInheritTodo && parent?.todo) || false;
    this.concurrency = declared.concurrency ?? parent?.concurrency ?? 1;
    this.timeout = declared.timeout ?? parent?.timeout ?? Infinity;
    this.context = session.makeContext(this);
  }

  get signal() {
    this.#controller ??= new (require('../../web/abort.js').AbortController)();
    if (this.state === 'over') this.#controller.abort();
    return this.#controller.signal;
  }

  /** @returns {string} */
  get fullName() {
    return this.parent?.parent ? `${this.parent.fullName} > ${this.name}` : this.name;
  }

  /** Fulfils when it is over, even if it failed. */
  get ended() {
    return this.#end.promise;
  }

  /** Whether it fails its parent and the run. */
  get isFailure() {
    return this.error !== undefined && !this.todo && !this.skip && !this.isLeftOut;
  }

  get hasUnfinishedChildren() {
    return this.#runningChildren > 0 || this.#startedChildren < this.children.length;
  }

  /**
   * @param {'suite' | 'test'} kind
   * @param {Declaration} declared
   * @returns {Test}
   */
  add(kind, declared) {
    const isLate = this.hasBodyEnded && this.kind === 'test';
    /** @type {Test} */
    let parent = this;
    while (parent.parent && (isLate || parent.state === 'over')) parent = parent.parent;
    const child = new Test(kind, declared, this.session, parent);
    if (parent !== this)
      child.fail(failure('test could not be started because its parent finished', 'parentAlreadyFinished'));
    parent.children.push(child);
    if (kind === 'suite') child.#build();
    parent.#startChildren();
    return child;
  }

  /** @type {(kind: HookKind, run: unknown, options: unknown) => void} */
  addHook(kind, run, options) {
    const hook = new Hook(kind, run, options);
    this.hooks[kind].push(hook);
    if (kind === 'before' && this.kind !== 'suite') hook.start(this);
  }

  /** The first failure is the one that is reported. @param {Failure | undefined} error */
  fail(error) {
    this.error ??= error;
  }

  /** Ends it and all below it, whatever their code still does. @param {Failure} error */
  cancel(error) {
    if (this.state === 'over') return;
    this.fail(error);
    this.attempt.end(error);
    this.#finish();
  }

  openToChildren() {
    this.#mayStartChildren = true;
    this.#startChildren();
  }

  /** Fulfils when none of its children is running or waiting. */
  childrenEnded() {
    return this.hasUnfinishedChildren ? (this.#childrenEnd = latch()).promise : Promise.resolve();
  }

  /** Calls a suite's function, which declares its tests. */
  #build() {
    if (this.skip) return;
    const build = new Attempt(this);
    build.follow(() => build.call(this.declared.run, this.context));
    this.#built = build;
    this.session.builds.push(build.ended);
  }

  #startChildren() {
    while (this.#mayStartChildren && this.#runningChildren < this.concurrency) {
      const child = this.children[this.#startedChildren];
      if (!child) return;
      this.#startedChildren++;
      if (child.state === 'over') continue;
      child.state = 'running';
      this.#runningChildren++;
      drive(child.#run());
    }
  }

  /** @returns {boolean} */
  #holdsMarked() {
    return this.children.some((child) => child.declared.only || child.#holdsMarked());
  }

  /** @returns {boolean} */
  #isPassedOver() {
    const { parent } = this;
    if (!parent || !rules.onlyNeedsNoFlag || this.declared.only || this.#holdsMarked()) return false;
    return parent.runsOnlyMarked || (parent.kind !== 'test' && parent.#holdsMarked());
  }

  /**
   * The hooks of one kind that wrap it, outermost first for `beforeEach` and innermost first for `afterEach`.
   * @param {'beforeEach' | 'afterEach'} kind
   */
  #wrappingHooks(kind) {
    if (!rules.testHooksAreInherited) return this.parent?.hooks[kind] ?? [];
    const levels = [];
    for (let outer = this.parent; outer && this.kind === 'test'; outer = outer.parent) levels.push(outer.hooks[kind]);
    return (kind === 'beforeEach' ? levels.reverse() : levels).flat();
  }

  /** @returns {Steps} */
  *#run() {
    const parent = /** @type {Test} */ (this.parent);
    const began = loop.peek();
    this.isLeftOut = this.#isPassedOver();
    if (this.declared.only && !rules.onlyNeedsNoFlag)
      this.diagnostics.push("'only' and 'runOnly' require the --test-only command-line option.");
    if (this.isLeftOut) return this.#finish();
    const isSkipped = this.skip !== false;
    let setupError = parent.hooks.before.length > 0 ? yield* this.#awaitSetup(parent) : undefined;
    if (!isSkipped) setupError ??= yield* runHooks(this.#wrappingHooks('beforeEach'), this);
    this.fail(setupError);
    if (!setupError) yield* this.kind === 'suite' ? this.#runSuite() : this.#runBody(isSkipped);
    this.hasBodyEnded = true;
    if (isCancellation(this.error)) this.#controller?.abort();
    const skipsCleanup = isSkipped || (this.skip !== false && !rules.skippedTestRunsAfterEach);
    const cleanups = [skipsCleanup ? [] : this.#wrappingHooks('afterEach'), this.hooks.after];
    for (const hooks of this.kind === 'suite' ? cleanups.reverse() : cleanups) {
      this.fail(yield* runHooks(hooks, this));
      if (this.kind === 'test') yield 1;
    }
    if (this.kind === 'suite' && this.hooks.after.length === 0) yield 1;
    this.duration = loop.peek() - began;
    this.#finish();
  }

  /**
   * @param {Test} parent
   * @returns {import('./steps.js').Steps<Failure | undefined>}
   */
  *#awaitSetup(parent) {
    yield 1;
    return yield* runHooks(parent.hooks.before, parent);
  }

  /**
   * @param {boolean} isSkipped
   * @returns {Steps}
   */
  *#runBody(isSkipped) {
    const { attempt } = this;
    this.openToChildren();
    attempt.limit({ timeout: this.timeout, signal: this.declared.signal });
    attempt.follow(() => {
      if (this.declared.plan !== undefined) this.context.plan(this.declared.plan);
      const body = isSkipped ? Promise.resolve() : attempt.call(this.declared.run, this.context);
      const hasMore = () => this.checkPlan || (rules.testsAwaitSubtests && this.children.length > 0);
      return new Promise((resolve, reject) => {
        body.then(() => (hasMore() ? drive(this.#awaitRest(resolve, reject)) : attempt.end()), reject);
      });
    });
    yield attempt.ended;
    this.fail(attempt.error);
    yield HOPS.afterBody;
  }

  /**
   * Waits for the subtests, and then for the plan.
   * @param {(value: unknown) => void} resolve
   * @param {(reason: unknown) => void} reject
   * @returns {Steps}
   */
  *#awaitRest(resolve, reject) {
    try {
      if (rules.testsAwaitSubtests && this.children.length > 0) {
        yield this.childrenEnded();
        yield HOPS.afterSubtests;
      }
      if (this.checkPlan) yield HOPS.beforePlan;
      resolve(this.checkPlan?.());
    } catch (error) {
      reject(error);
    }
  }

  /** @returns {Steps} */
  *#runSuite() {
    const { attempt } = this;
    yield this.#built?.ended ?? 1;
    const setupError = this.#built?.error ?? (yield* runHooks(this.hooks.before, this));
    this.fail(setupError);
    if (setupError) return;
    if (this.hooks.before.length === 0) yield 1;
    attempt.limit({ timeout: this.timeout, signal: this.declared.signal });
    attempt.follow(() => {
      this.openToChildren();
      return this.childrenEnded();
    });
    yield attempt.ended;
    this.fail(attempt.error);
    this.#mayStartChildren = false;
    yield HOPS.afterSuite;
  }

  #finish() {
    if (this.state === 'over') return;
    const wasRunning = this.state === 'running';
    this.#mayStartChildren = false;
    for (const child of this.children) {
      child.isLeftOut ||= this.isLeftOut;
      if (child.state !== 'over') child.cancel(failure(OUTLIVED_PARENT, 'cancelledByParent'));
    }
    const failed = this.children.filter((child) => child.isFailure).length;
    if (failed > 0) this.fail(failure(`${failed} subtest${failed > 1 ? 's' : ''} failed`, 'subtestsFailed'));
    if (this.declared.expectFailure && !this.skip) {
      this.error = this.error ? undefined : failure('test was expected to fail but passed', 'expectedFailure');
    }
    this.state = 'over';
    this.#controller?.abort();
    this.cleanups.forEach((cleanup) => cleanup());
    this.session.onEnd(this);
    this.#end.open();
    const { parent } = this;
    if (!parent || !wasRunning) return;
    parent.#runningChildren--;
    parent.#startChildren();
    if (!parent.hasUnfinishedChildren) parent.#childrenEnd.open();
  }
}

module.exports = { Test };
