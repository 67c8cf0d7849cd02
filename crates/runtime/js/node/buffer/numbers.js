// The bodies of Buffer's methods that read and write numbers, found by the method's name.
'use strict';

const { checkType, codedError, outOfRange } = require('../../web/errors.js');

/**
 * @param {Uint8Array} buffer
 * @param {any} offset
 * @param {number} size
 */
function viewAt(buffer, offset, size) {
  checkType(offset, 'number', 'offset');
  if (Math.floor(offset) !== offset) throw outOfRange('offset', 'an integer', offset);
  const last = buffer.length - size;
  if (last < 0) {
    throw codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', 'Attempt to access memory outside buffer bounds');
  }
  if (offset < 0 || offset > last) throw outOfRange('offset', `>= 0 and <= ${last}`, offset);
  return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
}

/** @param {any} size */
function checkedSize(size) {
  checkType(size, 'number', 'byteLength');
  if (Math.floor(size) !== size) throw outOfRange('byteLength', 'an integer', size);
  if (size < 1 || size > 6) throw outOfRange('byteLength', '>= 1 and <= 6', size);
  return size;
}

/**
 * @param {number | bigint} value
 * @param {number} size
 * @param {boolean} signed
 */
function checkRange(value, size, signed) {
  const bits = size * 8 - Number(signed);
  const limit = 2n ** BigInt(bits);
  const lowest = signed ? -limit : 0n;
  if (!(value < lowest || value > limit - 1n)) return;
  const n = typeof value === 'bigint' ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const wide = `>= ${signed ? `-(${power})` : `0${n}`} and < ${power}`;
  throw outOfRange('value', size > 4 ? wide : `>= ${lowest} and <= ${limit - 1n}`, value);
}

/**
 * @param {string} name Such as `readUInt16BE`, `writeDoubleLE` or `readIntLE`, which takes the size as an argument.
 * @param {Uint8Array} buffer
 * @param {any[]} args
 */
function access(name, buffer, args) {
  const [, verb, big, type, bits] = /^(read|write)(Big)?(UInt|Int|Float|Double)(\d*)/.exec(name) ?? [];
  const little = name.endsWith('LE');
  const given = verb === 'write' ? args.shift() : undefined;
  const fixedSize = { Float: 4, Double: 8 }[type] ?? Number(bits) / 8;
  const size = fixedSize || checkedSize(args[1]);
  const offset = fixedSize && args[0] === undefined ? 0 : args[0];

  if (type === 'Float' || type === 'Double') {
    const view = viewAt(buffer, offset, size);
    if (verb === 'read') return size === 4 ? view.getFloat32(0, little) : view.getFloat64(0, little);
    view[size === 4 ? 'setFloat32' : 'setFloat64'](0, given, little);
    return offset + size;
  }

  /** @type {(rank: number) => number} Where the byte of a rank lies, the least significant being rank 0. */
  const place = (rank) => (little ? rank : size - 1 - rank);
  if (verb === 'read') {
    const view = viewAt(buffer, offset, size);
    let whole = 0n;
    for (let rank = size - 1; rank >= 0; rank--) whole = (whole << 8n) | BigInt(view.getUint8(place(rank)));
    if (type === 'Int') whole = BigInt.asIntN(size * 8, whole);
    return big ? whole : Number(whole);
  }
  const value = big ? given : Number(given);
  checkRange(value, size, type === 'Int');
  const view = viewAt(buffer, offset, size);
  const whole = big ? value + 0n : BigInt(Math.trunc(value) || 0);
  for (let rank = 0; rank < size; rank++) view.setUint8(place(rank), Number((whole >> BigInt(8 * rank)) & 0xffn));
  return offset + size;
}

module.exports = { access };
