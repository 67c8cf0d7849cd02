// Judges what a function threw, or did not throw, for `throws`, `rejects` and their opposites.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('../../web/errors.js');
const { raise } = require('./error.js');

/** @typedef {{ error: any } | undefined} Thrown */

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require('../../web/inspect.js').inspect(value, options);
/**
 * @param {unknown} value
 * @returns {value is RegExp}
 */
const isRegExp = (value) => binding('values').classOf(value) === 'RegExp';
/** @type {(actual: unknown, expected: Function) => boolean} */
const isInstance = (actual, expected) => expected.prototype !== undefined && actual instanceof expected;
/** @type {(expected: Function) => boolean} */
const isErrorClass = (expected) => Object.prototype.isPrototypeOf.call(Error, expected);
/** @type {(assertion: Function) => string} */
const nounOf = (assertion) => (/reject/i.test(assertion.name) ? 'rejection' : 'exception');

/** Its name heads each side of the difference between an error and the properties expected of it. */
class Comparison {}

/** @type {(assertion: Function, actual: any, expected: any, message: unknown) => void} */
function matchProperties(assertion, actual, expected, message) {
  const operator = assertion.name;
  const strictly = { operator: 'deepStrictEqual', stackStartFn: assertion };
  if (typeof actual !== 'object' || actual === null) raise({ ...strictly, actual, expected, message }, { operator });
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');

  const { deepEqual } = require('../util/deep-equal.js');
  /** @type {(key: string) => unknown} */
  const wanted = (key) =>
    typeof actual[key] === 'string' && isRegExp(expected[key]) && expected[key].test(actual[key])
      ? actual[key]
      : expected[key];
  if (keys.every((key) => key in actual && deepEqual(actual[key], wanted(key), true))) return;
  if (message) raise({ actual, expected, message, operator, stackStartFn: assertion });
  /** @type {(names: string[], read: (key: string) => unknown) => Comparison} */
  const side = (names, read) =>
    Object.assign(new Comparison(), Object.fromEntries(names.map((key) => [key, read(key)])));
  const found = side(
    keys.filter((key) => key in actual),
    (key) => actual[key],
  );
  raise({ ...strictly, actual: found, expected: side(keys, wanted) }, { actual, expected, operator });
}

/** @type {(actual: any, expected: Function) => string} */
function wrongClass(actual, expected) {
  const start = `The error is expected to be an instance of "${expected.name}". Received`;
  if (!(actual instanceof Error)) return `${start} "${inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received = name === expected.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

/**
 * Why an error does not satisfy a pattern, a class or a validation function, if it does not.
 * @type {(actual: any, expected: RegExp | Function) => string | undefined}
 */
function complaint(actual, expected) {
  if (isRegExp(expected)) {
    if (expected.test(String(actual))) return undefined;
    const input = inspect(String(actual));
    return `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${input}\n`;
  }
  if (isInstance(actual, expected)) return undefined;
  if (isErrorClass(expected)) return wrongClass(actual, expected);
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const name = expected.name ? `"${expected.name}" ` : '';
  const caught = actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : '';
  return `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

/** @type {(assertion: Function, thrown: Thrown, args: any[]) => void} */
function expectError(assertion, thrown, args) {
  const onlyMessage = typeof args[0] === 'string' && args.length === 1;
  const [expected, message] = onlyMessage ? [undefined, args[0]] : args;
  if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    throw invalidArgType('error', 'of type function or an instance of Error, RegExp, or Object', expected);
  }
  const failure = { expected, operator: assertion.name, stackStartFn: assertion };
  if (!thrown) {
    const detail = (expected?.name ? ` (${expected.name})` : '') + (message ? `: ${message}` : '.');
    raise({ ...failure, message: `Missing expected ${nounOf(assertion)}${detail}` });
  }
  const actual = thrown?.error;
  if (onlyMessage && (actual === message || actual?.message === message)) {
    const clash = `The error ${actual === message ? '' : 'message '}"${message}" is identical to the message.`;
    throw codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', `The "error/message" argument is ambiguous. ${clash}`);
  }
  if (typeof expected === 'function' || isRegExp(expected)) {
    const reason = complaint(actual, expected);
    if (reason) raise({ ...failure, actual, message: message || reason }, { generatedMessage: !message });
  } else if (expected) matchProperties(assertion, actual, expected, message);
}

/** @type {(assertion: Function, thrown: Thrown, args: any[]) => void} */
function expectNoError(assertion, thrown, args) {
  if (!thrown) return;
  const actual = thrown.error;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && typeof expected !== 'function' && !isRegExp(expected)) {
    throw invalidArgType('expected', 'of type function or an instance of RegExp', expected);
  }
  if (expected && complaint(actual, expected)) throw actual;
  const detail = message ? `: ${message}` : '.';
  const text = `Got unwanted ${nounOf(assertion)}${detail}\nActual message: "${actual?.message}"`;
  raise({ actual, expected, message: text, operator: assertion.name, stackStartFn: assertion });
}

module.exports = { expectError, expectNoError };
