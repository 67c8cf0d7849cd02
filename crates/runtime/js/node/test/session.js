// The tests of the process as a whole: when they begin, who is blamed for an uncaught error, and how the run ends.
'use strict';

const process = require('../builtins/process.js');
const loop = require('../loop.js');
const { currentAttempt, failure } = require('./attempt.js');
const { makeContext } = require('./context.js');
const { runHooks } = require('./hooks.js');
const { Report, placeOf } = require('./report.js');
const { drive } = require('./steps.js');
const { Test } = require('./test.js');

/** @typedef {import('./steps.js').Steps} Steps */

const NEVER_SETTLED = 'Promise resolution is still pending but the event loop has already resolved';

/** @type {import('./test.js').Session} */
const session = { makeContext, onEnd, builds: [] };
const root = new Test('root', { name: '<root>', run: () => {} }, session);
const report = new Report(root);
let hasBegun = false;
let hasStartedTests = false;
let hasRunLastHooks = false;

/** @param {InstanceType<typeof Test>} test */
function onEnd(test) {
  report.update();
  if (!test.error || !test.isFailure) return;
  process.exitCode = 1;
  if (test.error.failureType === 'subtestsFailed') return;
  binding('host').noteFailedTest(test.fullName, require('../crash.js').summarise(test.error.cause), test.site);
}

/**
 * An error that nothing caught fails the test or the hook that began the work, or if that is over, the run.
 * @param {'uncaughtException' | 'unhandledRejection'} event
 */
const blameFor = (event) => (/** @type {unknown} */ error) => {
  const attempt = currentAttempt();
  if (!attempt && !hasStartedTests) require('../crash.js').rethrow(error);
  if (attempt && !attempt.isOver) return attempt.end(failure(error, event));
  let culprit = 'A resource';
  if (attempt) {
    const place = placeOf(attempt.test).name;
    culprit = attempt.hook ? `Test hook "${attempt.hook}" at ${place}` : `Test "${attempt.test.name}" at ${place}`;
  }
  const consequence = attempt
    ? `and would have caused the test to fail, but instead triggered an ${event} event.`
    : `which triggered an ${event} event, caught by the test runner.`;
  root.diagnostics.push(
    `Error: ${culprit} generated asynchronous activity after the test ended. ` +
      `This activity created the error "${String(error)}" ${consequence}`,
  );
  process.exitCode = 1;
  binding('host').noteFailedTest(
    attempt?.test.fullName ?? root.name,
    require('../crash.js').summarise(error),
    attempt?.test.site,
  );
};
const listeners = {
  uncaughtException: blameFor('uncaughtException'),
  unhandledRejection: blameFor('unhandledRejection'),
  beforeExit: () => drive(conclude()),
};

/** @returns {Steps} */
function* runLastHooks() {
  if (hasRunLastHooks) return;
  hasRunLastHooks = true;
  const error = yield* runHooks(root.hooks.after, root);
  if (error) root.add('test', { name: root.context.filePath, run: () => {} }).cancel(error);
}

/** @returns {Steps} */
function* runAll() {
  yield rules.hopsToFirstTest;
  // A suite's function may declare more suites after an `await`.
  while (rules.testsAwaitDeclarations && session.builds.length > 0) yield Promise.all(session.builds.splice(0));
  hasStartedTests = true;
  root.openToChildren();
  yield root.childrenEnded();
  yield 2;
  yield* runLastHooks();
}

/** @param {InstanceType<typeof Test>} test */
function abandon(test) {
  const running = test.children.filter((child) => child.state === 'running');
  const error = failure(NEVER_SETTLED, 'cancelledByParent');
  for (const child of test.children) if (child.state === 'waiting') child.cancel(error);
  running.forEach(abandon);
  Object.values(test.hooks)
    .flat()
    .forEach((hook) => hook.attempt?.end(error));
  test.attempt.end(error);
}

/**
 * Runs when the loop has nothing left to do.
 * @returns {Steps}
 */
function* conclude() {
  process.off('beforeExit', listeners.beforeExit);
  if (root.hasUnfinishedChildren) {
    const keepAlive = new loop.Hold('timer', 'node:test');
    if (rules.testsAwaitSubtests) keepAlive.set(true);
    else abandon(root);
    for (const child of root.children) yield child.ended;
    keepAlive.set(false);
  }
  yield* runLastHooks();
  for (const [event, listener] of Object.entries(listeners)) process.off(event, listener);
  report.finish();
}

for (const [event, listener] of Object.entries(listeners)) process.on(event, listener);

/** The suite or the test whose code is running. */
const currentParent = () => currentAttempt()?.test ?? root;

/** @type {(kind: 'suite' | 'test', declared: import('./options.js').Declaration) => Promise<unknown>} */
function declare(kind, declared) {
  const parent = currentParent();
  if (!hasBegun) {
    hasBegun = true;
    drive(runAll());
  }
  const { ended } = parent.add(kind, declared);
  return parent.kind === 'suite' ? Promise.resolve() : ended;
}

module.exports = { currentParent, declare };
