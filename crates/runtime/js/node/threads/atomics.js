// `Atomics`. Each operation works on this thread's copy of the memory, once the runtime has brought that up to date.
'use strict';

const { platform } = require('../../language/platform.js');
const loop = require('../loop.js');
const { ids, share } = require('./shared-buffers.js');

const { classOf } = binding('values');
const mail = () => require('./mail.js');
const waiting = () => require('./waiting.js');

const INTEGER_ARRAY = /^(Big)?(Int|Uint)\d+Array$/;
const OPERATION_MICROS = 0.02;

/** @typedef {{ array: any, index: number, offset: number, isBig: boolean }} Place */

/** @type {(array: any, index: any, isForWaiting?: boolean) => Place} */
function placeOf(array, index, isForWaiting = false) {
  const kind = classOf(array);
  if (isForWaiting ? kind !== 'Int32Array' && kind !== 'BigInt64Array' : !INTEGER_ARRAY.test(kind)) {
    const shown =
      kind === '' ? String(array) : ArrayBuffer.isView(array) || kind === 'Array' ? `[object ${kind}]` : `#<${kind}>`;
    throw new TypeError(`${shown} is not an ${isForWaiting ? 'int32 or BigInt64' : 'integer'} typed array.`);
  }
  const whole = Math.trunc(index) || 0;
  if (whole < 0 || whole >= array.length) throw new RangeError('Invalid atomic access index');
  return { array, index: whole, offset: array.byteOffset + whole * array.BYTES_PER_ELEMENT, isBig: kind[0] === 'B' };
}

/** @type {(place: Place, value: any) => any} */
const integer = ({ isBig }, value) => (isBig ? value + 0n : Math.trunc(value) || 0);

/** A value as the array would hold it. @type {(place: Place, value: any) => any} */
const asHeld = ({ array }, value) => Reflect.get(globalThis, classOf(array)).of(value)[0];

/** Gives the id of the buffer, if other threads know of it. @param {Place} place */
function begin({ array, offset }) {
  const id = ids.get(array.buffer);
  loop.spend(OPERATION_MICROS);
  if (id === undefined) return undefined;
  mail().flush();
  binding('threads').beforeAtomic(id, offset);
  return id;
}

/**
 * Gives the old value.
 * @type {(api: string, place: Place, change: (old: any) => unknown) => any}
 */
function update(api, place, change) {
  const { array, index, offset } = place;
  const id = begin(place);
  const old = array[index];
  array[index] = change(old);
  if (id === undefined) return old;
  if (array[index] === old) {
    waiting().noteUnchanged(api, id, offset, old);
  } else {
    binding('threads').afterAtomic(id, offset, array.BYTES_PER_ELEMENT);
    waiting().noteProgress();
  }
  return old;
}

/** @type {(api: string, array: any, index: any, value: any, combine: (old: any, operand: any) => unknown) => any} */
function modify(api, array, index, value, combine) {
  const place = placeOf(array, index);
  const operand = integer(place, value);
  return update(api, place, (old) => combine(old, operand));
}

/** The checks that `wait` and `waitAsync` share. @type {(array: any, index: any, value: any, timeout: any) => [Place, any, number]} */
function waitArguments(array, index, value, timeout) {
  const place = placeOf(array, index, true);
  if (classOf(array.buffer) !== 'SharedArrayBuffer') {
    throw new TypeError(`[object ${classOf(array)}] is not a shared typed array.`);
  }
  const expected = asHeld(place, value);
  const millis = +timeout;
  return [place, expected, Number.isNaN(millis) ? Infinity : Math.max(millis, 0)];
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const methods = {
  load: (array, index) => update('Atomics.load', placeOf(array, index), (old) => old),
  store(array, index, value) {
    const place = placeOf(array, index);
    const stored = integer(place, value);
    update('Atomics.store', place, () => stored);
    return stored;
  },
  add: (array, index, value) => modify('Atomics.add', array, index, value, (old, operand) => old + operand),
  sub: (array, index, value) => modify('Atomics.sub', array, index, value, (old, operand) => old - operand),
  and: (array, index, value) => modify('Atomics.and', array, index, value, (old, operand) => old & operand),
  or: (array, index, value) => modify('Atomics.or', array, index, value, (old, operand) => old | operand),
  xor: (array, index, value) => modify('Atomics.xor', array, index, value, (old, operand) => old ^ operand),
  exchange: (array, index, value) => modify('Atomics.exchange', array, index, value, (_, operand) => operand),
  compareExchange(array, index, expectedValue, replacementValue) {
    const place = placeOf(array, index);
    const [expected, replacement] = [asHeld(place, expectedValue), integer(place, replacementValue)];
    return update('Atomics.compareExchange', place, (old) => (old === expected ? replacement : old));
  },
  isLockFree: (size) => [1, 2, 4, 8].includes(Math.trunc(size)),
  wait(array, index, value, timeout) {
    const [place, expected, millis] = waitArguments(array, index, value, timeout);
    const id = begin(place);
    if (array[place.index] !== expected) return 'not-equal';
    if (id !== undefined || millis === Infinity) {
      return waiting().block(share(array.buffer), place.offset, millis * 1000) ? 'ok' : 'timed-out';
    }
    loop.block('Atomics.wait', millis * 1000);
    return 'timed-out';
  },
  waitAsync(array, index, value, timeout) {
    const [place, expected, millis] = waitArguments(array, index, value, timeout);
    begin(place);
    if (array[place.index] !== expected) return { async: false, value: 'not-equal' };
    if (millis === 0) return { async: false, value: 'timed-out' };
    const promise = new Promise((resolve) => {
      const giveUp = waiting().listen(share(array.buffer), place.offset, () => resolve('ok'));
      if (millis < Infinity) platform.backgroundTimeout(() => giveUp() && resolve('timed-out'), millis);
    });
    return { async: true, value: promise };
  },
  notify(array, index, count) {
    const place = placeOf(array, index, true);
    const most = count === undefined ? 2 ** 30 : Math.min(Math.max(Math.trunc(count) || 0, 0), 2 ** 30);
    const id = begin(place);
    return id === undefined ? 0 : waiting().notify(id, place.offset, most);
  },
};

const Atomics = Object.defineProperty({}, Symbol.toStringTag, { value: 'Atomics', configurable: true });
for (const [name, value] of Object.entries(methods)) {
  Object.defineProperty(Atomics, name, { value, writable: true, configurable: true });
}

module.exports = { Atomics };
