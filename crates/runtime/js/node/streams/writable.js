// `Writable`: the public face of a stream's writable side.
'use strict';

const { refuseCalls } = require('../../language/unmodelled.js');
const { Stream } = require('./base.js');
const { addMembers, adoptHooks, bufferClass, errors, inherit, plainError } = require('./common.js');
const { beginLife, lifeMembers } = require('./life.js');
const { WriteSide } = require('./write-side.js');

/** @param {unknown} value */
const ifFunction = (value) => (typeof value === 'function' ? value : undefined);

/** @type {(stream: any, options: any, duplexSide?: 'writable') => void} */
function addWriteSide(stream, options, duplexSide) {
  stream._writableState = new WriteSide(stream, options ?? {}, duplexSide);
  stream._writableState.decodeStrings = options?.decodeStrings !== false;
  adoptHooks(stream, options, ['write', 'writev', 'destroy', 'final', 'construct']);
}

/**
 * The members that Duplex has too.
 * @type {object & ThisType<any>}
 */
const writableMembers = {
  /** @type {(chunk: unknown, encoding: unknown, callback: unknown) => void} */
  _write(chunk, encoding, callback) {
    if (!this._writev) throw errors.missingMethod('_write');
    this._writev([{ chunk, encoding }], callback);
  },
  _writev: null,
  /** @type {(chunk: unknown, encoding?: unknown, callback?: unknown) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    return this._writableState.write(chunk, encoding, ifFunction(callback)) === true;
  },
  /** @type {(chunk?: unknown, encoding?: unknown, callback?: unknown) => any} */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, callback] = [null, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    this._writableState.end(chunk, encoding, ifFunction(callback));
    return this;
  },
  cork() {
    this._writableState.corked++;
  },
  uncork() {
    if (this._writableState.corked === 0) return;
    this._writableState.corked--;
    this._writableState.flush();
  },
  /** @param {any} encoding */
  setDefaultEncoding(encoding) {
    const name = typeof encoding === 'string' ? encoding.toLowerCase() : encoding;
    if (!bufferClass().isEncoding(name)) throw errors.unknownEncoding(name);
    this._writableState.defaultEncoding = name;
    return this;
  },

  get writable() {
    const side = this._writableState;
    return Boolean(side) && !side.disabled && !side.ending && !side.ended && !side.life.broken;
  },
  set writable(value) {
    if (this._writableState) this._writableState.disabled = !value;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get writableNeedDrain() {
    const side = this._writableState;
    return Boolean(side?.needDrain) && !side.ending && !side.destroyed;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
};

/** @type {any} */
const Writable = /** @this {any} */ function Writable(/** @type {any} */ options) {
  if (!(this instanceof Writable)) return Reflect.construct(Writable, [options]);
  addWriteSide(this, options);
  beginLife(this, options);
};

inherit(Writable, Stream, {
  pipe() {
    this._writableState.life.fail(plainError('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },
  get writableAborted() {
    return !this._writableState.done && this._writableState.life.broken;
  },
});
addMembers(Writable.prototype, writableMembers);
addMembers(Writable.prototype, lifeMembers);
refuseCalls(Writable, 'stream.Writable', ['fromWeb', 'toWeb', 'WritableState']);

// A Duplex inherits from Readable alone, and still counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @param {any} value */
  value(value) {
    const inherits = Function.prototype[Symbol.hasInstance].call(this, value);
    return inherits || (this === Writable && value?._writableState instanceof WriteSide);
  },
});

module.exports = { Writable, addWriteSide, writableMembers };
