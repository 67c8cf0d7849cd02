// Checks and converts the arguments of `fs` calls, and converts the bytes that they give back.
'use strict';

const { AbortError, checkInteger, checkSignal, invalidArgType, invalidArgValue } = require('../../web/errors.js');
const { OPEN } = require('./kernel.js');

const VIEWS = 'an instance of Buffer, TypedArray, or DataView';
const LARGEST_INT32 = 2 ** 31 - 1;

/** @returns {any} */
const bufferClass = () => require('../builtins/buffer.js').Buffer;

/** @param {unknown} encoding */
const isUtf8 = (encoding) => encoding === 'utf8' || encoding === 'utf-8';

/** @type {(value: any, name?: string) => string} */
function toPath(value, name = 'path') {
  let path = value;
  if (value instanceof Uint8Array && !binding('values').isUtf8(value))
    binding('host').refuse('a path that is not UTF-8');
  if (value instanceof Uint8Array) path = binding('values').decodeUtf8(value);
  else if (value?.href && value.protocol) path = require('../builtins/url.js').fileURLToPath(value);
  if (typeof path !== 'string') throw invalidArgType(name, 'of type string or an instance of Buffer or URL', value);
  if (!path.includes('\0')) return path;
  const kinds = rules.fsChecksNatively ? 'string, Uint8Array, or URL' : 'string or Uint8Array';
  throw invalidArgValue(name, path, `must be a ${kinds} without null bytes`);
}

/**
 * @param {any} value
 * @returns {value is number}
 */
const isDescriptor = (value) => typeof value === 'number' && value === (value | 0);

/** @type {(value: any) => number} */
function toDescriptor(value) {
  checkInteger(value, 'fd', 0, LARGEST_INT32);
  return value;
}

/**
 * @param {any} value An object, or the name of an encoding.
 * @returns {Record<string, any>}
 */
function toOptions(value) {
  if (value === null || value === undefined || typeof value === 'function') return {};
  if (typeof value !== 'string' && typeof value !== 'object') {
    throw invalidArgType('options', 'one of type string or object', value);
  }
  const options = typeof value === 'string' ? { encoding: value } : { ...value };
  const { encoding } = options;
  if (encoding && !isUtf8(encoding) && encoding !== 'buffer' && !bufferClass().isEncoding(encoding)) {
    const [name, shown] = rules.fsChecksNatively ? ['encoding', encoding] : [encoding, 'encoding'];
    throw invalidArgValue(name, shown, 'is invalid encoding');
  }
  checkSignal(options.signal, 'options.signal');
  return options;
}

/** @type {(value: any, fallback?: string) => number} */
function toFlags(value, fallback = 'r') {
  if (typeof value === 'number') return value;
  const flags = value ?? fallback;
  if (typeof flags !== 'string' || !/^(rs?|sr|[wa]x?|x[wa]|as|sa)\+?$/.test(flags))
    throw invalidArgValue('flags', value);
  const has = (/** @type {string} */ letter) => flags.includes(letter);
  const access = has('+') ? OPEN.both : has('r') ? 0 : OPEN.write;
  if (has('r')) return access;
  return access | OPEN.create | (has('w') ? OPEN.truncate : OPEN.append) | (has('x') ? OPEN.exclusive : 0);
}

/** @type {(value: any, fallback?: number) => number} */
function toMode(value, fallback) {
  if (typeof value === 'string' && !/^[0-7]+$/.test(value)) {
    throw invalidArgValue('mode', value, 'must be a 32-bit unsigned integer or an octal string');
  }
  const mode = typeof value === 'string' ? parseInt(value, 8) : (value ?? fallback);
  checkInteger(mode, 'mode', 0, 2 ** 32 - 1);
  return mode;
}

/** @param {unknown} value */
function checkView(value) {
  if (!ArrayBuffer.isView(value)) throw invalidArgType('buffer', VIEWS, value);
}

/** @type {(data: unknown, encoding?: string | null, name?: string) => Uint8Array} */
function toBytes(data, encoding, name = 'data') {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data !== 'string') throw invalidArgType(name, `of type string or ${VIEWS}`, data);
  return !encoding || isUtf8(encoding) ? binding('values').encodeUtf8(data) : bufferClass().from(data, encoding);
}

/**
 * Text in the given encoding, or with none a Buffer over the same memory.
 * @type {(bytes: Uint8Array, encoding?: string | null) => any}
 */
function fromBytes(bytes, encoding) {
  if (isUtf8(encoding)) return binding('values').decodeUtf8(bytes);
  const buffer = bufferClass().from(bytes.buffer, bytes.byteOffset, bytes.length);
  return encoding ? buffer.toString(encoding) : buffer;
}

/** @type {(name: string, encoding?: string | null) => any} */
const fromName = (name, encoding) =>
  encoding ? fromBytes(toBytes(name), encoding === 'buffer' ? null : encoding) : name;

/** @param {any} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
}

module.exports = {
  bufferClass,
  checkView,
  fromBytes,
  fromName,
  isDescriptor,
  throwIfAborted,
  toBytes,
  toDescriptor,
  toFlags,
  toMode,
  toOptions,
  toPath,
};
