// `node:test`, as in `node FILE`. The runner starts with the first test or hook, so `mock` alone prints no report.
'use strict';

const { exportLazily } = require('../../language/lazy-exports.js');
const { refuse, refuseCalls } = require('../../language/unmodelled.js');
const { checkType } = require('../../web/errors.js');
const { readDeclaration } = require('../test/options.js');

const session = () => require('../test/session.js');

const MARKS = [...(rules.testsCanExpectFailure ? ['expectFailure'] : []), 'skip', 'todo', 'only'];

/** @param {'suite' | 'test'} kind */
function declarer(kind) {
  /** @type {(overrides?: object) => (...args: unknown[]) => Promise<unknown>} */
  const declareWith =
    (overrides) =>
    (...args) =>
      session().declare(kind, readDeclaration(args, overrides));
  const marked = Object.fromEntries(MARKS.map((mark) => [mark, declareWith({ [mark]: true })]));
  return Object.assign(Object.defineProperty(declareWith(), 'name', { value: 'test' }), marked);
}

/** @type {(kind: import('../test/hooks.js').HookKind) => (run: unknown, options?: unknown) => void} */
const hook = (kind) => (run, options) => session().currentParent().addHook(kind, run, options);

const [test, suite] = [declarer('test'), declarer('suite')];

Object.assign(test, {
  after: hook('after'),
  afterEach: hook('afterEach'),
  before: hook('before'),
  beforeEach: hook('beforeEach'),
  describe: suite,
  it: test,
  suite,
  test,
  snapshot: {
    setDefaultSnapshotSerializers: () => refuse('test.snapshot'),
    setResolveSnapshotPath: () => refuse('test.snapshot'),
  },
  assert: {
    /** @type {(name: string, run: Function) => void} */
    register(name, run) {
      checkType(name, 'string', 'name');
      checkType(run, 'function', 'fn');
      require('../test/context.js').customAssertions.set(name, run);
    },
  },
});
exportLazily(test, { mock: () => new (require('../test/mocks.js').MockTracker)() });
refuseCalls(test, 'test', ['getTestContext', 'run']);

module.exports = test;
