// The arguments of `test`, `describe` and the hooks.
'use strict';

const { refuse } = require('../../language/unmodelled.js');
const { checkInteger, checkSignal, checkType, invalidArgType, outOfRange } = require('../../web/errors.js');

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/**
 * @typedef {object} Declaration
 * @property {string} name
 * @property {Function} run
 * @property {boolean | string} [skip]
 * @property {boolean | string} [todo]
 * @property {boolean | string} [expectFailure]
 * @property {boolean} [only]
 * @property {number} [concurrency]
 * @property {number} [timeout]
 * @property {number} [plan]
 * @property {any} [signal]
 */

/** @type {(value: any, name: string) => void} */
function checkTimeout(value, name) {
  checkType(value, 'number', name);
  if (!(value >= 0 && value <= LONGEST_TIMEOUT)) throw outOfRange(name, `>= 0 && <= ${LONGEST_TIMEOUT}`, value);
}

/** @type {(options: any) => { timeout?: number, signal?: any }} */
function readLimits(options) {
  const timeout = options?.timeout ?? undefined;
  if (timeout !== undefined && timeout !== Infinity) checkTimeout(timeout, 'options.timeout');
  checkSignal(options?.signal, 'options.signal');
  return { timeout, signal: options?.signal };
}

/** @param {unknown} given */
function readConcurrency(given) {
  if (given === undefined || given === null) return undefined;
  if (typeof given === 'boolean') return given ? Infinity : 1;
  if (typeof given !== 'number') throw invalidArgType('options.concurrency', 'one of type boolean or number', given);
  checkInteger(given, 'options.concurrency', 1, 2 ** 32 - 1);
  return given;
}

/**
 * Each of a name, options and a function may be left out.
 * @type {(args: any[], overrides?: object) => Declaration}
 */
function readDeclaration(args, overrides) {
  const run = args.find((it) => typeof it === 'function');
  const options = { ...args.find((it) => typeof it === 'object' && it !== null), ...overrides };
  const name = (typeof args[0] === 'string' && args[0]) || run?.name || '<anonymous>';
  const expectFailure = rules.testsCanExpectFailure && options.expectFailure;
  if (expectFailure && expectFailure !== true && typeof expectFailure !== 'string')
    refuse('expectFailure with a matcher');
  const concurrency = readConcurrency(options.concurrency);
  return { ...options, ...readLimits(options), name, run: run ?? (() => {}), concurrency, expectFailure };
}

module.exports = { checkTimeout, readDeclaration, readLimits };
