// The object that the function of a test, a suite or a hook is given.
'use strict';

const { refuse, refuseMembers } = require('../../language/unmodelled.js');
const { checkInteger, checkObject, checkType } = require('../../web/errors.js');
const { setTimeout } = require('../timeouts.js');
const { checkTimeout, readDeclaration } = require('./options.js');
const { latch } = require('./steps.js');

/** @typedef {import('./test.js').AnyTest} Test */

const ASSERTIONS =
  `deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match notDeepEqual
  notDeepStrictEqual notEqual notStrictEqual partialDeepStrictEqual rejects strictEqual throws ok`.split(/\s+/);

/** What `assert.register` has added. @type {Map<string, Function>} */
const customAssertions = new Map();

/** Counts a test's assertions and subtests. */
class Plan {
  #made = 0;
  #reached = latch();

  /**
   * @param {number} count
   * @param {boolean | number | undefined} wait How long the count may take once the test's function has ended.
   */
  constructor(count, wait) {
    this.count = count;
    this.wait = wait;
  }

  add() {
    if (++this.#made === this.count) this.#reached.open();
  }

  check() {
    const { count, wait } = this;
    if (this.#made === count) return undefined;
    if (!wait || this.#made > count) throw `plan expected ${count} assertions but received ${this.#made}`;
    if (wait === true) return this.#reached.promise;
    return new Promise((resolve, reject) => {
      const expire = () =>
        reject(`plan timed out after ${wait}ms with ${this.#made} assertions when expecting ${count}`);
      const timer = setTimeout(expire, wait);
      this.#reached.promise.then(() => resolve(void timer.close()));
    });
  }
}

/** @type {(condition: () => unknown, options?: any) => Promise<unknown>} */
function waitFor(condition, options = {}) {
  checkType(condition, 'function', 'condition');
  checkObject(options, 'options');
  const { interval = 50, timeout = 1000 } = options;
  checkTimeout(interval, 'options.interval');
  checkTimeout(timeout, 'options.timeout');
  return new Promise((resolve, reject) => {
    /** @type {{ cause: unknown } | undefined} */
    let lastError;
    /** @type {{ close(): void } | undefined} */
    let retry;
    let hasExpired = false;
    const deadline = setTimeout(() => {
      hasExpired = true;
      retry?.close();
      reject(new Error('waitFor() timed out', lastError));
    }, timeout);
    const poll = async () => {
      try {
        resolve(await condition());
        deadline.close();
      } catch (cause) {
        lastError = { cause };
        if (!hasExpired) retry = setTimeout(poll, interval);
      }
    };
    poll();
  });
}

class SuiteContext {
  #test;

  /** @param {Test} test */
  constructor(test) {
    this.#test = test;
  }

  get signal() {
    return this.#test.signal;
  }

  get name() {
    return this.#test.name;
  }

  get fullName() {
    return this.#test.fullName;
  }

  get filePath() {
    return require('../modules/units.js').units[0].path;
  }

  get passed() {
    return this.#test.hasBodyEnded && !this.#test.error;
  }

  get attempt() {
    return 0;
  }

  /** @param {unknown} message */
  diagnostic(message) {
    this.#test.diagnostics.push(String(message));
  }
}
refuseMembers(SuiteContext, 't', ['log', 'tags']);

class TestContext extends SuiteContext {
  #test;
  /** @type {Plan | undefined} */
  #plan;
  /** @type {Record<string, Function> | undefined} */
  #assert;
  /** @type {{ reset(): void } | undefined} */
  #mock;

  /** @param {Test} test */
  constructor(test) {
    super(test);
    this.#test = test;
    test.cleanups.push(() => this.#mock?.reset());
  }

  get error() {
    return this.#test.error ?? null;
  }

  get mock() {
    return (this.#mock ??= new (require('./mocks.js').MockTracker)());
  }

  get assert() {
    if (this.#assert) return this.#assert;
    const assert = /** @type {any} */ (require('../builtins/assert.js'));
    const snapshots = ['snapshot', 'fileSnapshot'].map((name) => [name, () => refuse(`t.assert.${name}`)]);
    const standard = ASSERTIONS.map((name) => [name, (/** @type {unknown[]} */ ...args) => assert[name](...args)]);
    const counted = [...standard, ...snapshots, ...customAssertions].map(([name, run]) => [
      name,
      (/** @type {unknown[]} */ ...args) => {
        this.#plan?.add();
        return Reflect.apply(/** @type {Function} */ (run), this, args);
      },
    ]);
    return (this.#assert = Object.fromEntries(counted));
  }

  /** @type {(count: number, options?: { wait?: boolean | number }) => void} */
  plan(count, options) {
    if (this.#plan) throw 'cannot set plan more than once';
    checkInteger(count, 'count', 0, 2 ** 32 - 1);
    const plan = (this.#plan = new Plan(count, rules.testsCanWaitForConditions && options?.wait));
    this.#test.checkPlan = () => plan.check();
  }

  /** @param {unknown} only */
  runOnly(only) {
    this.#test.runsOnlyMarked = Boolean(only);
  }

  /** @param {string} [reason] */
  skip(reason) {
    this.#test.skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    this.#test.todo = reason || true;
  }

  /** @param {unknown[]} args */
  test(...args) {
    this.#plan?.add();
    return this.#test.add('test', readDeclaration(args)).ended;
  }

  /** @type {(run: unknown, options?: unknown) => void} */
  before(run, options) {
    this.#test.addHook('before', run, options);
  }

  /** @type {(run: unknown, options?: unknown) => void} */
  after(run, options) {
    this.#test.addHook('after', run, options);
  }

  /** @type {(run: unknown, options?: unknown) => void} */
  beforeEach(run, options) {
    this.#test.addHook('beforeEach', run, options);
  }

  /** @type {(run: unknown, options?: unknown) => void} */
  afterEach(run, options) {
    this.#test.addHook('afterEach', run, options);
  }
}
if (rules.testsCanWaitForConditions) {
  Object.defineProperty(TestContext.prototype, 'waitFor', { value: waitFor, writable: true, configurable: true });
}

/** @param {Test} test */
const makeContext = (test) => (test.kind === 'suite' ? new SuiteContext(test) : new TestContext(test));

module.exports = { customAssertions, makeContext };
