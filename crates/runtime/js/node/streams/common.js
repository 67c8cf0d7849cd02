// What every kind of stream needs: its ticks, its errors, its chunks and its way of inheriting.
'use strict';

const loop = require('../loop.js');
const { AbortError, checkInteger, codedError, invalidArgType, invalidArgValue } = require('../../web/errors.js');

/** @typedef {(error?: any, value?: any) => void} Callback */

/** @type {(run: () => void, callback?: unknown) => void} */
const tick = (run, callback) => loop.tick('stream', run, callback);

/** @returns {any} */
const bufferClass = () => require('../builtins/buffer.js').Buffer;

/** @type {(code: string, message: string) => Error & { code: string }} */
const plainError = (code, message) => codedError(Error, code, message);

const errors = {
  aborted: (/** @type {any} */ signal) => new AbortError(undefined, { cause: signal?.reason }),
  cancelled: () => new AbortError(),
  alreadyFinished: () => plainError('ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'),
  pushAfterEnd: () => plainError('ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unshiftAfterEnd: () => plainError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: () => plainError('ERR_STREAM_WRITE_AFTER_END', 'write after end'),
  calledTwice: () => plainError('ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  closedEarly: () => plainError('ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),
  destroyed: (/** @type {string} */ call) =>
    plainError('ERR_STREAM_DESTROYED', `Cannot call ${call} after a stream was destroyed`),
  missingMethod: (/** @type {string} */ name) =>
    plainError('ERR_METHOD_NOT_IMPLEMENTED', `The ${name}() method is not implemented`),
  notStream: (/** @type {unknown} */ value) =>
    invalidArgType('stream', 'an instance of ReadableStream, WritableStream, or Stream', value),
  nullChunk: () => codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  unknownEncoding: (/** @type {unknown} */ name) =>
    codedError(TypeError, 'ERR_UNKNOWN_ENCODING', require('../../web/inspect.js').format('Unknown encoding: %s', name)),
  badChunk(/** @type {unknown} */ chunk) {
    const views = rules.streamsTakeAnyView ? 'Buffer, TypedArray, or DataView' : 'Buffer or Uint8Array';
    return invalidArgType('chunk', `of type string or an instance of ${views}`, chunk);
  },
};

/**
 * One error that stands for both, led by `main`.
 * @type {(other: any, main: any) => any}
 */
function combineErrors(other, main) {
  if (!other || !main || other === main) return other || main;
  if (!Array.isArray(main.errors)) {
    return Object.assign(new AggregateError([main, other], main.message), { code: main.code });
  }
  main.errors.push(other);
  return main;
}

/**
 * A Buffer over the same memory, or undefined if `chunk` is not binary.
 * @param {any} chunk
 */
function asBuffer(chunk) {
  const Buffer = bufferClass();
  if (chunk instanceof Buffer) return chunk;
  const isBinary = rules.streamsTakeAnyView ? ArrayBuffer.isView(chunk) : chunk instanceof Uint8Array;
  return isBinary ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength) : undefined;
}

const defaultMarks = { objects: 16, bytes: rules.defaultHighWaterMark };

/** @param {boolean} objectMode */
const getDefaultHighWaterMark = (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'];

/** @type {(objectMode: boolean, value: number) => void} */
function setDefaultHighWaterMark(objectMode, value) {
  checkInteger(value, 'value', 0);
  defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
}

/**
 * @param {any} options
 * @param {boolean} objectMode
 * @param {string} [sideKey] The option that sets the mark of this side of a duplex stream.
 * @returns {number}
 */
function chooseHighWaterMark(options, objectMode, sideKey) {
  const mark = options.highWaterMark ?? (sideKey && options[sideKey]) ?? getDefaultHighWaterMark(objectMode);
  if (!Number.isInteger(mark) || mark < 0) throw invalidArgValue(`options.${sideKey ?? 'highWaterMark'}`, mark);
  return mark;
}

/**
 * Copies members to a prototype. As in Node, methods are enumerable and accessors are not.
 * @param {object} prototype
 * @param {object & ThisType<any>} members
 */
function addMembers(prototype, members) {
  for (const key of Reflect.ownKeys(members)) {
    const member = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(members, key));
    Object.defineProperty(prototype, key, { ...member, enumerable: !member.get });
  }
}

/**
 * Subclasses without `class`, because programs also call stream constructors as `Readable.call(this)`.
 * @param {Function} Child
 * @param {Function} Parent
 * @param {object & ThisType<any>} members
 * @returns {any} `Child`.
 */
function inherit(Child, Parent, members) {
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  addMembers(Child.prototype, members);
  return Object.setPrototypeOf(Child, Parent);
}

/**
 * Turns options such as `read` into the methods that they stand for, such as `_read`.
 * @type {(stream: any, options: any, names: string[]) => void}
 */
function adoptHooks(stream, options, names) {
  for (const name of names) if (typeof options?.[name] === 'function') stream[`_${name}`] = options[name];
}

/**
 * A queue whose front is cheap to remove.
 * @template T
 */
class Fifo {
  /** @type {T[]} */
  #items = [];
  #front = 0;

  get size() {
    return this.#items.length - this.#front;
  }

  peek() {
    return this.#items[this.#front];
  }

  /** @param {T} item */
  push(item) {
    this.#items.push(item);
  }

  /** @param {T} item */
  unshift(item) {
    if (this.#front > 0) this.#items[--this.#front] = item;
    else this.#items.unshift(item);
  }

  shift() {
    const item = this.#items[this.#front++];
    if (this.#front * 2 >= this.#items.length) {
      this.#items = this.toArray();
      this.#front = 0;
    }
    return item;
  }

  toArray() {
    return this.#items.slice(this.#front);
  }

  takeAll() {
    const all = this.toArray();
    this.#items = [];
    this.#front = 0;
    return all;
  }
}

/**
 * Carries an error out of a `for await` loop past a `break`. The engine waits for the iterator to close after a
 * `break`, but not after a `throw`, where V8 waits too.
 */
class LoopExit {
  /** @type {unknown[]} */
  #thrown = [];

  /** @param {unknown} error */
  keep(error) {
    this.#thrown.push(error);
    return true;
  }

  /** @type {(signal: any, withReason?: boolean) => boolean} */
  aborted(signal, withReason = false) {
    return Boolean(signal?.aborted) && this.keep(withReason ? errors.aborted(signal) : errors.cancelled());
  }

  rethrow() {
    if (this.#thrown.length > 0) throw this.#thrown[0];
  }
}

module.exports = {
  Fifo,
  LoopExit,
  addMembers,
  adoptHooks,
  asBuffer,
  bufferClass,
  chooseHighWaterMark,
  combineErrors,
  errors,
  getDefaultHighWaterMark,
  inherit,
  plainError,
  setDefaultHighWaterMark,
  tick,
};
