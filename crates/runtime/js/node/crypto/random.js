// Random bytes, integers and UUIDs. They come from the run's seed.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { checkType, invalidArgType, outOfRange } = require('../../web/errors.js');
const loop = require('../loop.js');
const { viewOf } = require('./input.js');

const { random } = binding('host');
const INT32_MAX = 2 ** 31 - 1;
const MAX_RANGE = 2 ** 48 - 1;
/** Node draws integers from a store of this many, which an asynchronous call refills through the pool. */
const STORED_INTEGERS = 1024;

let storedIntegers = 0;
/** Calls of `randomInt` that wait for the store. @type {(() => void)[]} */
const waitingForStore = [];

/** @param {number} bytes */
const microsFor = (bytes) => 8 + bytes / 1000;

/** @param {Uint8Array} bytes */
const fill = (bytes) => bytes.set(binding('crypto').randomBytes(bytes.length));

/** @type {(value: any, name: string, scale: number, max: number) => number} */
function readAmount(value, name, scale, max) {
  checkType(value, 'number', name);
  if (!(value * scale >= 0 && value * scale <= max)) throw outOfRange(name, `>= 0 && <= ${max}`, value * scale);
  return Math.trunc(value * scale);
}

/** @type {(target: any, offset: unknown, size: unknown) => Uint8Array} */
function readRange(target, offset = 0, size = undefined) {
  const bytes = viewOf(target);
  if (!bytes) throw invalidArgType('buf', 'an instance of ArrayBuffer or ArrayBufferView', target);
  const scale = target.BYTES_PER_ELEMENT ?? 1;
  const start = readAmount(offset, 'offset', scale, bytes.length);
  const end = size === undefined ? bytes.length : start + readAmount(size, 'size', scale, INT32_MAX);
  if (end > bytes.length) throw outOfRange('size + offset', `<= ${bytes.length}`, end);
  return bytes.subarray(start, end);
}

/** @type {(api: string, target: unknown, bytes: Uint8Array, callback: any) => void} */
function fillInPool(api, target, bytes, callback) {
  checkType(callback, 'function', 'callback');
  if (bytes.length === 0) return void callback(null, target);
  const info = { api, callback, name: 'random', micros: microsFor(bytes.length) };
  loop.submit(
    info,
    () => fill(bytes),
    () => callback(null, target),
  );
}

/** @type {<T>(target: T, offset?: number, size?: number) => T} */
function randomFillSync(target, offset, size) {
  const bytes = readRange(target, offset, size);
  loop.spend(microsFor(bytes.length));
  fill(bytes);
  return target;
}

/** @type {(target: unknown, ...rest: any[]) => void} */
function randomFill(target, ...rest) {
  const callback = rest.find((argument) => typeof argument === 'function');
  const [offset, size] = rest.filter((argument) => argument !== callback);
  fillInPool('crypto.randomFill', target, readRange(target, offset, size), callback);
}

/** @type {(size: number, callback?: unknown) => any} */
function randomBytes(size, callback) {
  const buffer = Buffer.alloc(readAmount(size, 'size', 1, INT32_MAX));
  return callback === undefined ? randomFillSync(buffer) : fillInPool('crypto.randomBytes', buffer, buffer, callback);
}

/** @type {(min: any, max?: any, callback?: any) => number | void} */
function randomInt(min, max, callback) {
  const fromZero = max === undefined || typeof max === 'function';
  if (fromZero) [min, max, callback] = [0, min, max];
  if (callback !== undefined) checkType(callback, 'function', 'callback');
  if (!Number.isSafeInteger(min)) throw invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min > MAX_RANGE) throw outOfRange(fromZero ? 'max' : 'max - min', `<= ${MAX_RANGE}`, max - min);
  if (storedIntegers === 0 && callback) return refillThen(() => randomInt(min, max, callback), callback);
  storedIntegers = (storedIntegers || STORED_INTEGERS) - 1;
  const value = min + Math.floor(random() * (max - min));
  return callback ? void loop.tick('crypto.randomInt', () => callback(undefined, value), callback) : value;
}

/** @type {(retry: () => void, callback: unknown) => void} */
function refillThen(retry, callback) {
  if (waitingForStore.push(retry) > 1) return;
  const refilled = () => {
    storedIntegers = STORED_INTEGERS;
    for (const waiting of waitingForStore.splice(0)) waiting();
  };
  loop.submit({ api: 'crypto.randomInt', callback, name: 'random', micros: microsFor(6144) }, () => {}, refilled);
}

function randomUUID() {
  const bytes = randomBytes(16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** @param {any} array */
function getRandomValues(array) {
  /** @type {(message: string, name: string) => Error} */
  const complaint = (message, name) => new (require('../../web/dom-exception.js').DOMException)(message, name);
  if (!ArrayBuffer.isView(array) || !/int/i.test(/** @type {any} */ (array)[Symbol.toStringTag])) {
    throw complaint('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  }
  if (array.byteLength > 65536) throw complaint('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  return randomFillSync(array);
}

module.exports = { getRandomValues, randomBytes, randomFill, randomFillSync, randomInt, randomUUID };
