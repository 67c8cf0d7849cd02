// `Buffer`, and the rest of the buffer module. Each Buffer has its own memory: there is no shared pool.
'use strict';

const { bytesOf, codecOf, findCodec, isAnyArrayBuffer, isDetached } = require('../../web/encodings.js');
const { exportLazily } = require('../../language/lazy-exports.js');
const { refuse, refuseCalls } = require('../../language/unmodelled.js');

const errors = () => require('../../web/errors.js');
const operations = () => require('../buffer/operations.js');
const STRING_MAX_LENGTH = 2 ** 29 - 24;

/** What a Buffer is an instance of. Its constructor is a typed array's, which `Buffer`'s is not. */
class Bytes extends Uint8Array {}

/** @type {(bytes: Uint8Array) => any} */
const adopt = (bytes) => Object.setPrototypeOf(bytes, Bytes.prototype);

/** @param {any} size */
function allocate(size) {
  if (typeof size !== 'number') errors().checkType(size, 'number', 'size');
  if (size >= 0 && size <= rules.maxBufferLength) return new Bytes(size);
  if (rules.bufferSizeIsRangeChecked) throw errors().outOfRange('size', `>= 0 && <= ${rules.maxBufferLength}`, size);
  throw errors().codedError(RangeError, 'ERR_INVALID_ARG_VALUE', `The argument 'size' is invalid. Received ${size}`);
}

let warnedOfConstructor = false;
let inspectMaxBytes = 50;

/** @type {any} */
const Buffer = function Buffer(/** @type {any} */ value, /** @type {any} */ second, /** @type {any} */ length) {
  if (!warnedOfConstructor && !require('../project/callers.js').isCalledByPackage()) {
    warnedOfConstructor = true;
    const advice = 'Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.';
    const message = `Buffer() is deprecated due to security and usability issues. ${advice}`;
    require('../process/warnings.js').warn(message, 'DeprecationWarning', 'DEP0005');
  }
  if (typeof value === 'number' && typeof second === 'string') errors().checkType(value, 'string', 'string');
  return typeof value === 'number' ? allocate(value) : from(value, second, length);
};

/** @type {(memory: ArrayBuffer, offset: any, length: any) => Bytes} */
function share(memory, offset, length) {
  const start = +offset || 0;
  const room = memory.byteLength - start;
  const size = length === undefined ? room : Math.max(+length || 0, 0);
  if (room >= 0 && size <= room) return new Bytes(memory, start, size);
  const message = `"${room < 0 ? 'offset' : 'length'}" is outside of buffer bounds`;
  throw errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

/** @type {(value: any, second?: any, length?: any) => any} `second` is an encoding or an offset. */
function from(value, second, length) {
  if (typeof value === 'string')
    return adopt(codecOf((typeof second === 'string' && second) || undefined).encode(value));
  if (typeof value === 'object' && value !== null) {
    if (isAnyArrayBuffer(value)) return share(value, second, length);
    const inner = value.valueOf?.();
    if (inner && inner !== value && (typeof inner === 'string' || typeof inner === 'object')) {
      return from(inner, second, length);
    }
    const list = value.length === undefined && value.type === 'Buffer' ? value.data : value;
    if (list?.length !== undefined || isAnyArrayBuffer(value.buffer)) {
      const copy = new Bytes(typeof list.length === 'number' && list.length > 0 ? list.length : 0);
      if (copy.length > 0) copy.set(list);
      return copy;
    }
    const text = value[Symbol.toPrimitive]?.('string');
    if (typeof text === 'string') return from(text, second);
  }
  const expected = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
  throw errors().invalidArgType('first argument', expected, value);
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const statics = {
  from,
  copyBytesFrom(view, offset = 0, length = view?.length) {
    if (!ArrayBuffer.isView(view)) throw errors().invalidArgType('view', 'an instance of TypedArray', view);
    errors().checkInteger(offset, 'offset', 0);
    errors().checkInteger(length, 'length', 0);
    return new Bytes(/** @type {any} */ (bytesOf(/** @type {Uint8Array} */ (view).subarray(offset, offset + length))));
  },
  of: (...bytes) => new Bytes(bytes),
  alloc(size, pattern, encoding) {
    const buffer = allocate(size);
    if (pattern !== undefined && pattern !== 0 && size > 0) operations().fill(buffer, pattern, 0, undefined, encoding);
    return buffer;
  },
  allocUnsafe: (size) => allocate(size),
  allocUnsafeSlow: (size) => allocate(size),
  isBuffer: (value) => value instanceof Buffer,
  compare(left, right) {
    operations().checkBytes(left, 'buf1');
    operations().checkBytes(right, 'buf2');
    return operations().order(left, right);
  },
  isEncoding: (encoding) => typeof encoding === 'string' && findCodec(encoding) !== undefined,
  concat(list, length) {
    if (!Array.isArray(list)) throw errors().invalidArgType('list', 'an instance of Array', list);
    if (list.length === 0) return new Bytes(0);
    let total = 0;
    for (let index = 0; index < list.length; index++) {
      if (!(list[index] instanceof Uint8Array)) operations().checkBytes(list[index], `list[${index}]`);
      total += list[index].length;
    }
    const joined = new Bytes(length === undefined ? total : operations().checkedOffset(length, 'length'));
    let at = 0;
    for (const part of list) {
      const fitting = at + part.length <= joined.length ? part : part.subarray(0, joined.length - at);
      joined.set(fitting, at);
      at += fitting.length;
    }
    return joined;
  },
  byteLength(value, encoding) {
    if (ArrayBuffer.isView(value) || isAnyArrayBuffer(value)) return value.byteLength;
    if (typeof value !== 'string') {
      throw errors().invalidArgType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
    }
    // Hexadecimal and base64 are measured as if they were well formed.
    const codec = findCodec(encoding) ?? codecOf(undefined);
    if (codec.name === 'hex') return value.length >>> 1;
    if (codec.name.startsWith('base64')) return (value.replace(/==?$/, '').length * 3) >>> 2;
    return codec.encode(value).length;
  },
};

/** @type {Record<string | symbol, (this: any, ...args: any[]) => unknown>} */
const methods = {
  copy(target, ...bounds) {
    return operations().copy(this, target, bounds);
  },
  /** @type {(this: any, encoding?: unknown, start?: unknown, end?: unknown) => string} */
  toString(encoding, start, end) {
    /** @type {(bound: any) => number} */
    const clamped = (bound) => Math.max(Math.trunc(bound) || 0, 0);
    const bytes = bytesOf(this).subarray(clamped(start), end === undefined ? undefined : clamped(end));
    return bytes.length === 0 ? '' : codecOf(encoding).decode(bytes);
  },
  equals(other) {
    operations().checkBytes(other, 'otherBuffer');
    return operations().order(this, other) === 0;
  },
  inspect(_, options) {
    const shown = this.toString('hex', 0, inspectMaxBytes);
    const rest = this.length - shown.length / 2;
    const parts = [shown.replace(/..(?!$)/g, '$& ') + (rest > 0 ? ` ... ${rest} more byte${rest > 1 ? 's' : ''}` : '')];
    for (const key of options ? binding('values').namedKeys(this, options.showHidden) : []) {
      const flat = { ...options, breakLength: Infinity, compact: true };
      parts.push(
        require('../../web/inspect.js')
          .inspect({ [key]: this[key] }, flat)
          .slice(2, -2),
      );
    }
    return `<${this.constructor.name} ${parts.filter(Boolean).join(', ')}>`;
  },
  compare(target, ...bounds) {
    return operations().compare(this, target, bounds);
  },
  indexOf(value, start, encoding) {
    return operations().search(this, 1, value, start, encoding);
  },
  lastIndexOf(value, start, encoding) {
    return operations().search(this, -1, value, start, encoding);
  },
  includes(value, start, encoding) {
    return operations().search(this, 1, value, start, encoding) >= 0;
  },
  fill(value, start, end, encoding) {
    operations().fill(this, value, start, end, encoding);
    return this;
  },
  write(text, offset, length, encoding) {
    return operations().write(this, text, offset, length, encoding);
  },
  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },
  subarray(start, end) {
    return Uint8Array.prototype.subarray.call(this, start, end);
  },
  slice(start, end) {
    return this.subarray(start, end);
  },
};
methods.toLocaleString = methods.toString;
methods[Symbol.for('nodejs.util.inspect.custom')] = methods.inspect;

for (const bits of [16, 32, 64]) {
  methods[`swap${bits}`] = function () {
    operations().swap(this, bits / 8);
    return this;
  };
}
for (const encoding of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  methods[`${encoding}Slice`] = function (start, end) {
    return Reflect.apply(methods.toString, this, [encoding, start, end]);
  };
  methods[`${encoding}Write`] = function (text, offset, length) {
    return operations().write(this, text, offset, length, encoding);
  };
}
const ORDERED_TYPES = ['UInt', 'UInt16', 'UInt32', 'BigUInt64', 'Int', 'Int16', 'Int32', 'BigInt64', 'Float', 'Double'];
for (const type of ['UInt8', 'Int8', ...ORDERED_TYPES.flatMap((each) => [`${each}LE`, `${each}BE`])]) {
  for (const name of [`read${type}`, `write${type}`]) {
    methods[name] = methods[name.replace('UInt', 'Uint')] = function (...args) {
      return require('../buffer/numbers.js').access(name, this, args);
    };
  }
}

Buffer.prototype = Object.assign(Bytes.prototype, methods, { constructor: Buffer });
Object.defineProperties(Buffer.prototype, {
  parent: { get: Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), 'buffer')?.get },
  offset: { get: Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), 'byteOffset')?.get },
});
Object.assign(Buffer, { poolSize: rules.bufferPoolSize }, statics);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });
Object.setPrototypeOf(Buffer, Uint8Array);

/** @param {any} input */
function inputBytes(input) {
  if (ArrayBuffer.isView(input) || isAnyArrayBuffer(input)) {
    const memory = ArrayBuffer.isView(input) ? input.buffer : input;
    return isDetached(memory) ? refuse('checking the encoding of a detached ArrayBuffer') : bytesOf(input);
  }
  throw errors().invalidArgType('input', 'an instance of ArrayBuffer, Buffer, or TypedArray', input);
}

module.exports = {
  Buffer,
  isUtf8: (/** @type {unknown} */ input) => binding('values').isUtf8(inputBytes(input)),
  isAscii: (/** @type {unknown} */ input) => inputBytes(input).every((byte) => byte < 0x80),
  kMaxLength: rules.maxBufferLength,
  kStringMaxLength: STRING_MAX_LENGTH,
  btoa: (/** @type {unknown[]} */ ...args) => require('../../web/base64.js').btoa(args),
  atob: (/** @type {unknown[]} */ ...args) => require('../../web/base64.js').atob(args),
  constants: { MAX_LENGTH: rules.maxBufferLength, MAX_STRING_LENGTH: STRING_MAX_LENGTH },
  get INSPECT_MAX_BYTES() {
    return inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(count) {
    inspectMaxBytes = typeof count === 'number' && count >= 0 ? count : refuse('an invalid buffer.INSPECT_MAX_BYTES');
  },
};
refuseCalls(module.exports, 'buffer', ['SlowBuffer', 'transcode', 'resolveObjectURL']);
exportLazily(module.exports, {
  Blob: () => require('../../web/blob.js').Blob,
  File: () => require('../../web/blob.js').File,
});
