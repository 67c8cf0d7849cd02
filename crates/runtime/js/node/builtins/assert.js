// `assert`. What explains a failure loads only when there is one.
'use strict';

const { AssertionError, raise } = require('../assert/error.js');
const { refuseCalls } = require('../../language/unmodelled.js');

const errors = () => require('../../web/errors.js');
const exceptions = () => require('../assert/exceptions.js');
const equality = () => require('../util/deep-equal.js');
/** @type {(value: unknown) => string} */
const inspect = (value) => require('../../web/inspect.js').inspect(value);

/** @type {(assertion: Function, args: unknown[]) => void} */
function checkTruthy(assertion, args) {
  const [actual, custom] = args;
  if (actual) return;
  let message = args.length === 0 ? 'No value argument passed to `assert.ok()`' : custom;
  if (message === undefined || message === null) {
    const call = require('../assert/call-text.js').callText(assertion);
    message = call && `The expression evaluated to a falsy value:\n\n  ${call}\n`;
  }
  const generatedMessage = custom === undefined || custom === null;
  raise({ actual, expected: true, message, operator: '==', stackStartFn: assertion }, { generatedMessage });
}

/** @param {unknown[]} args */
function ok(...args) {
  checkTruthy(ok, args);
}

/** @param {unknown[]} args */
function strict(...args) {
  checkTruthy(strict, args);
}

/** @type {(name: string, holds: (actual: unknown, expected: unknown) => boolean, operator?: string) => Function} */
function comparing(name, holds, operator = name) {
  /** @type {(actual: unknown, expected: unknown, message?: unknown) => void} */
  const assertion = function (actual, expected, message) {
    if (arguments.length < 2) require('../../web/interface.js').needArguments(0, 'actual', 'expected');
    if (!holds(actual, expected)) raise({ actual, expected, message, operator, stackStartFn: assertion });
  };
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @type {(name: string, wanted: boolean) => Function} */
function matching(name, wanted) {
  /** @type {(actual: unknown, expected: RegExp, custom?: unknown) => void} */
  const assertion = (actual, expected, custom) => {
    if (!(expected instanceof RegExp)) throw errors().invalidArgType('regexp', 'an instance of RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === wanted) return;
    const verb = wanted ? 'did not match' : 'was expected to not match';
    const reason =
      typeof actual === 'string'
        ? `The input ${verb} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`
        : `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`;
    const failure = { actual, expected, message: custom || reason, operator: name, stackStartFn: assertion };
    raise(failure, { generatedMessage: !custom });
  };
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @param {any} action */
function thrownBy(action) {
  if (typeof action !== 'function') errors().checkType(action, 'function', 'fn');
  try {
    action();
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** @type {(value: any) => boolean} */
const isPromiseLike = (value) =>
  typeof value === 'object' && typeof value?.then === 'function' && typeof value.catch === 'function';

/** @param {any} source A promise, or a function that gives one. */
async function rejectionOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!isPromiseLike(promise)) {
    const wrong = errors().invalidArgType('promiseFn', 'of type function or an instance of Promise', promise);
    if (typeof source !== 'function') throw wrong;
    const got = wrong.message.split('. Received ')[1];
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${got}.`;
    throw errors().codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await promise;
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** @type {Record<string, Function>} */
const assertions = {
  AssertionError,
  ok,
  /** @param {unknown[]} args */
  fail(...args) {
    if (args.length > 1) binding('host').refuse('assert.fail with more than one argument');
    const generatedMessage = args[0] === undefined || args[0] === null;
    raise({ message: args[0] ?? 'Failed', operator: 'fail', stackStartFn: assertions.fail }, { generatedMessage });
  },
  equal: comparing('equal', (left, right) => equality().looselyEqual(left, right), '=='),
  notEqual: comparing('notEqual', (left, right) => !equality().looselyEqual(left, right), '!='),
  deepEqual: comparing('deepEqual', (left, right) => equality().deepEqual(left, right, false)),
  notDeepEqual: comparing('notDeepEqual', (left, right) => !equality().deepEqual(left, right, false)),
  deepStrictEqual: comparing('deepStrictEqual', (left, right) => equality().deepEqual(left, right, true)),
  notDeepStrictEqual: comparing('notDeepStrictEqual', (left, right) => !equality().deepEqual(left, right, true)),
  strictEqual: comparing('strictEqual', Object.is),
  notStrictEqual: comparing('notStrictEqual', (left, right) => !Object.is(left, right)),
  match: matching('match', true),
  doesNotMatch: matching('doesNotMatch', false),
  /** @type {(action: unknown, ...args: unknown[]) => void} */
  throws: (action, ...args) => exceptions().expectError(assertions.throws, thrownBy(action), args),
  /** @type {(source: unknown, ...args: unknown[]) => Promise<void>} */
  rejects: async (source, ...args) => exceptions().expectError(assertions.rejects, await rejectionOf(source), args),
  /** @type {(action: unknown, ...args: unknown[]) => void} */
  doesNotThrow: (action, ...args) => exceptions().expectNoError(assertions.doesNotThrow, thrownBy(action), args),
  /** @type {(source: unknown, ...args: unknown[]) => Promise<void>} */
  doesNotReject: async (source, ...args) =>
    exceptions().expectNoError(assertions.doesNotReject, await rejectionOf(source), args),
  /** @param {any} actual */
  ifError(actual) {
    if (actual === undefined || actual === null) return;
    const hasMessage = typeof actual === 'object' && typeof actual.message === 'string';
    const detail = hasMessage ? actual.message || (actual.constructor?.name ?? '') : inspect(actual);
    const message = `ifError got unwanted exception: ${detail}`;
    raise({ actual, expected: null, message, operator: 'ifError', stackStartFn: assertions.ifError });
  },
  strict,
};
refuseCalls(assertions, 'assert', ['CallTracker', 'Assert', 'partialDeepStrictEqual']);

Object.assign(strict, assertions, {
  equal: assertions.strictEqual,
  notEqual: assertions.notStrictEqual,
  deepEqual: assertions.deepStrictEqual,
  notDeepEqual: assertions.notDeepStrictEqual,
});

module.exports = Object.assign(ok, assertions);
