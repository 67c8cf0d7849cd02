// Buffer's operations on ranges of bytes: comparing, copying, searching, filling and writing.
'use strict';

const { checkType, codedError, invalidArgType, invalidArgValue, outOfRange } = require('../../web/errors.js');
const { bytesOf, codecOf, encodeWithin, findCodec } = require('../../web/encodings.js');

/** @type {(value: unknown, name: string) => void} */
function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw invalidArgType(name, 'an instance of Buffer or Uint8Array', value);
}

/** @type {(value: any, name: string, max?: number) => number} */
function checkedOffset(value, name, max = rules.maxBufferLength) {
  checkType(value, 'number', name);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < 0 || value > max) throw outOfRange(name, `>= 0 && <= ${max}`, value);
  return value;
}

/** @type {(left: Uint8Array, right: Uint8Array) => number} */
function order(left, right) {
  const shared = Math.min(left.length, right.length);
  for (let at = 0; at < shared; at++) {
    if (left[at] !== right[at]) return Math.sign(left[at] - right[at]);
  }
  return Math.sign(left.length - right.length);
}

/** @type {(source: Uint8Array, target: Uint8Array, bounds: any[]) => number} */
function compare(source, target, [targetStart = 0, targetEnd, sourceStart = 0, sourceEnd]) {
  checkBytes(target, 'target');
  /** @type {(bytes: Uint8Array, side: string, start: unknown, end: unknown) => Uint8Array} */
  const range = (bytes, side, start, end = bytes.length) =>
    bytesOf(bytes).subarray(checkedOffset(start, `${side}Start`), checkedOffset(end, `${side}End`, bytes.length));
  const right = range(target, 'target', targetStart, targetEnd);
  return order(range(source, 'source', sourceStart, sourceEnd), right);
}

/** @type {(source: Uint8Array, target: Uint8Array, bounds: any[]) => number} */
function copy(source, target, [targetStart, sourceStart, sourceEnd = source.length]) {
  if (!ArrayBuffer.isView(target)) checkBytes(target, 'target');
  const [to, start, end] = [targetStart, sourceStart, sourceEnd].map((bound) => Math.floor(bound) || 0);
  if (to < 0) throw outOfRange('targetStart', '>= 0', to);
  if (start < 0 || start > source.length) throw outOfRange('sourceStart', `>= 0 && <= ${source.length}`, start);
  if (end < 0) throw outOfRange('sourceEnd', '>= 0', end);
  const room = bytesOf(target).subarray(to);
  const part = bytesOf(source).subarray(start, Math.min(end, start + room.length));
  room.set(part);
  return part.length;
}

/** @type {(buffer: Uint8Array, step: 1 | -1, value: unknown, from: any, encoding: unknown) => number} */
function search(buffer, step, value, from, encoding) {
  if (typeof from === 'string') return search(buffer, step, value, undefined, from);
  let needle;
  if (typeof value === 'number') needle = Uint8Array.of(value);
  else if (typeof value === 'string') needle = codecOf(encoding).encode(value);
  else if (value instanceof Uint8Array) needle = value;
  else throw invalidArgType('value', 'one of type number or string or an instance of Buffer or Uint8Array', value);

  let at = Number.isNaN(+from) ? (step > 0 ? 0 : buffer.length) : Math.trunc(+from);
  if (at < 0) at += buffer.length;
  const last = buffer.length - needle.length;
  if (needle.length === 0) return Math.min(Math.max(at, 0), buffer.length);
  if (typeof value !== 'number' && findCodec(encoding ?? 'utf8')?.name === 'utf16le') {
    return searchUnits(buffer, step, needle, step > 0 ? Math.max(at, 0) : Math.min(at, last));
  }
  const find = step > 0 ? Uint8Array.prototype.indexOf : Uint8Array.prototype.lastIndexOf;
  for (at = step > 0 ? Math.max(at, 0) : Math.min(at, last); at >= 0 && at <= last; at += step) {
    const start = find.call(buffer, needle[0], at);
    if (start < 0 || needle.every((byte, index) => buffer[start + index] === byte)) return start;
    at = start;
  }
  return -1;
}

/**
 * UTF-16 is searched by whole code units: an odd start is rounded down, and an odd last byte is ignored.
 * @type {(buffer: Uint8Array, step: 1 | -1, needle: Uint8Array, from: number) => number}
 */
function searchUnits(buffer, step, needle, from) {
  if (needle.length < 2 || from < 0 || from + needle.length > buffer.length) return -1;
  if (step > 0 && from & buffer.length & 1) binding('host').refuse('a UTF-16 search of odd length from an odd place');
  const units = needle.subarray(0, needle.length & ~1);
  for (let at = from & ~1; at >= 0 && at + units.length <= buffer.length; at += 2 * step) {
    if (buffer[at] === units[0] && units.every((byte, index) => buffer[at + index] === byte)) return at;
  }
  return -1;
}

/** @type {(buffer: Uint8Array, value: any, start?: any, end?: any, encoding?: any) => void} */
function fill(buffer, value, start, end, encoding) {
  if (typeof value === 'string' && typeof start === 'string') return fill(buffer, value, 0, undefined, start);
  if (typeof value === 'string' && typeof end === 'string') return fill(buffer, value, start, undefined, end);
  let pattern;
  if (typeof value === 'string') pattern = codecOf(encoding || undefined).encode(value || '\0');
  else pattern = ArrayBuffer.isView(value) ? bytesOf(value) : Uint8Array.of(value);
  const area = bytesOf(buffer).subarray(
    start === undefined ? 0 : checkedOffset(start, 'offset'),
    start === undefined || end === undefined ? buffer.length : checkedOffset(end, 'end', buffer.length),
  );
  if (value === '') pattern = Uint8Array.of(0);
  if (pattern.length === 0 && area.length > 0) throw invalidArgValue('value', value);
  area.set(pattern.subarray(0, area.length));
  for (let filled = pattern.length; filled < area.length; filled *= 2) area.copyWithin(filled, 0, filled);
  return undefined;
}

/**
 * Writes as many whole characters as there is room for.
 * @type {(buffer: Uint8Array, text: any, offset?: any, length?: any, encoding?: any) => number}
 */
function write(buffer, text, offset = 0, length = buffer.length, encoding = undefined) {
  if (typeof offset === 'string') return write(buffer, text, 0, undefined, offset);
  if (typeof length === 'string') return write(buffer, text, offset, undefined, length);
  const room = Math.min(
    buffer.length - checkedOffset(offset, 'offset', buffer.length),
    checkedOffset(length, 'length', buffer.length),
  );
  const codec = codecOf(encoding || undefined);
  if (typeof text !== 'string') {
    throw Object.assign(new TypeError('argument must be a string'), { code: 'ERR_INVALID_ARG_TYPE' });
  }
  const bytes = encodeWithin(codec, text, room);
  buffer.set(bytes, offset);
  return bytes.length;
}

/** @type {(buffer: Uint8Array, size: number) => void} */
function swap(buffer, size) {
  if (buffer.length % size !== 0) {
    throw codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${size * 8}-bits`);
  }
  for (let at = 0; at < buffer.length; at += size) buffer.subarray(at, at + size).reverse();
}

module.exports = { checkBytes, checkedOffset, compare, copy, fill, order, search, swap, write };
