// `AssertionError`.
'use strict';

/** @typedef {{ message?: any, actual?: any, expected?: any, operator?: string, stackStartFn?: Function }} Failure */

/** @param {unknown} value */
function shortened(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n');
  if (lines.length > 10) return `${lines.slice(0, 10).join('\n')}\n...`;
  return value.length > 512 ? `${value.slice(512)}...` : value;
}

class AssertionError extends Error {
  /** @param {Failure} options */
  constructor(options) {
    require('../../web/errors.js').checkObject(options, 'options');
    const { describe, withoutStack } = require('./message.js');
    const { message, operator, stackStartFn } = options;
    let { actual, expected } = options;
    if ((message === undefined || message === null) && actual instanceof Error && expected instanceof Error) {
      [actual, expected] = [withoutStack(actual), withoutStack(expected)];
    }
    super(describe(actual, expected, `${operator}`, message));
    this.generatedMessage = !message;
    this.code = 'ERR_ASSERTION';
    this.actual = actual;
    this.expected = expected;
    this.operator = operator;
    if (rules.assertErrorHasDiffMode) this.diff = 'simple';
    // The stack's first line has the code, and the name does not.
    Object.defineProperty(this, 'name', {
      value: 'AssertionError [ERR_ASSERTION]',
      writable: true,
      configurable: true,
    });
    Error.captureStackTrace(this, stackStartFn ?? new.target);
    Object.assign(this, { stack: this.stack, name: 'AssertionError' });
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** @type {InspectHook} */
  [Symbol.for('nodejs.util.inspect.custom')](_, options, inspect) {
    const { actual, expected } = this;
    Object.assign(this, { actual: shortened(actual), expected: shortened(expected) });
    const text = inspect(this, { ...options, customInspect: false, depth: 0 });
    Object.assign(this, { actual, expected });
    return text;
  }
}

/**
 * Throws an AssertionError, or the message itself if that is an error.
 * @param {Failure} options
 * @param {object} [overrides] Properties that differ from what the message was made of.
 * @returns {never}
 */
function raise(options, overrides) {
  if (options.message instanceof Error) throw options.message;
  throw Object.assign(new AssertionError(options), overrides);
}

module.exports = { AssertionError, raise };
