// Errors with Node's codes, and the argument checks that throw them.
'use strict';

/**
 * An error as Node makes it: `code` is a property, and the first line of `stack` shows it.
 * @param {ErrorConstructor | TypeErrorConstructor | RangeErrorConstructor | SyntaxErrorConstructor} Base
 * @param {string} code
 * @param {string} message
 * @returns {Error & { code: string }}
 */
function codedError(Base, code, message) {
  const error = new Base(message);
  const heading = `${error.name} [${code}]: ${message}`;
  const hidden = { writable: true, configurable: true };
  Object.defineProperties(error, {
    stack: { ...hidden, value: heading + String(error.stack).slice(String(error).length) },
    toString: { ...hidden, value: () => heading },
  });
  return Object.assign(error, { code });
}

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require('./inspect.js').inspect(value, options);

/** @param {any} value */
function describeReceived(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : inspect(value, { depth: -1 });
  }
  const shown = typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${inspect(shown)})`;
}

/** @param {string} name */
const kindOf = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name
 * @param {string} expected As the message has it: `of type function`, `an instance of AbortSignal`.
 * @param {unknown} value
 */
function invalidArgType(name, expected, value) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${kindOf(name)}`;
  const message = `The ${subject} must be ${expected}. Received ${describeReceived(value)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} [reason]
 */
function invalidArgValue(name, value, reason = 'is invalid') {
  const message = `The ${kindOf(name)} '${name}' ${reason}. Received ${inspect(value)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
}

/**
 * @param {string} name
 * @param {string} range As the message has it: `>= 0`, `an integer`.
 * @param {unknown} value
 */
function outOfRange(name, range, value) {
  const whole = Number.isInteger(value) || typeof value === 'bigint';
  const shown = inspect(value, { numericSeparator: whole && Math.abs(Number(value)) > 2 ** 32 });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

class AbortError extends Error {
  /** @param {{ cause?: unknown }} [options] */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/**
 * @param {unknown} value
 * @param {'function' | 'string' | 'number' | 'boolean'} type
 * @param {string} name
 */
function checkType(value, type, name) {
  if (typeof value !== type) throw invalidArgType(name, `of type ${type}`, value);
}

/** @type {(value: unknown, name: string) => void} */
function checkObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    throw invalidArgType(name, 'of type object', value);
  }
}

/** @type {(value: any, name: string, min?: number, max?: number) => void} */
function checkInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  checkType(value, 'number', name);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

/** @type {(value: unknown, name: string) => void} */
function checkSignal(value, name) {
  if (value !== undefined && (value === null || typeof value !== 'object' || !('aborted' in value))) {
    throw invalidArgType(name, 'an instance of AbortSignal', value);
  }
}

module.exports = {
  AbortError,
  checkInteger,
  checkObject,
  checkSignal,
  checkType,
  codedError,
  invalidArgType,
  invalidArgValue,
  outOfRange,
};
