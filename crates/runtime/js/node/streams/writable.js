// `Writable`: the public face of a stream's writable side.
'use strict';

const { refuseCalls } = require('../../language/unmodelled.js');
const { Stream } = require('./base.js');
const { addMembers, adoptHooks, bufferClass, errors, inherit, plainError } = require('./common.js');
const { beginLife, lifeMembers, reserveEvents } = require('./members.js');
const { viewOfWriting, writeSideOf } = require('./state-view.js');
const { WriteSide } = require('./write-side.js');

/** @type {(value: unknown) => import('./common.js').Callback | undefined} */
const ifFunction = (value) => (typeof value === 'function' ? /** @type {() => void} */ (value) : undefined);

/** @type {(stream: any, options: any, duplexSide?: 'writable') => void} */
function addWriteSide(stream, options, duplexSide) {
  const side = new WriteSide(stream, options ?? {}, duplexSide);
  side.decodeStrings = options?.decodeStrings !== false;
  reserveEvents(stream);
  stream._writableState = viewOfWriting(side);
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
  /** @type {(chunk: unknown, encoding?: string | Function, callback?: unknown) => boolean} */
  write(chunk, encoding, callback) {
    const side = writeSideOf(this);
    if (typeof encoding === 'function') return side.write(chunk, null, ifFunction(encoding)) === true;
    return side.write(chunk, encoding, ifFunction(callback)) === true;
  },
  /** @type {(chunk?: unknown, encoding?: string | Function, callback?: unknown) => unknown} */
  end(chunk, encoding, callback) {
    const side = writeSideOf(this);
    if (typeof chunk === 'function') side.end(null, null, ifFunction(chunk));
    else if (typeof encoding === 'function') side.end(chunk, null, ifFunction(encoding));
    else side.end(chunk, encoding, ifFunction(callback));
    return this;
  },
  cork() {
    writeSideOf(this).corked++;
  },
  uncork() {
    if (writeSideOf(this).corked === 0) return;
    writeSideOf(this).corked--;
    writeSideOf(this).flush();
  },
  /** @param {any} encoding */
  setDefaultEncoding(encoding) {
    const name = typeof encoding === 'string' ? encoding.toLowerCase() : encoding;
    if (!bufferClass().isEncoding(name)) throw errors.unknownEncoding(name);
    writeSideOf(this).defaultEncoding = name;
    return this;
  },

  get writable() {
    const side = writeSideOf(this);
    if (!side || side.disabled || side.life.broken) return false;
    return !side.ending.hasBegun && !side.ending.endHasReturned;
  },
  set writable(value) {
    if (this._writableState) writeSideOf(this).disabled = !value;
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
    return writeSideOf(this)?.awaitsDrain ?? false;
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
    writeSideOf(this).life.fail(plainError('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },
  get writableAborted() {
    return !writeSideOf(this).done && writeSideOf(this).life.broken;
  },
});
addMembers(Writable.prototype, writableMembers);
addMembers(Writable.prototype, lifeMembers);
refuseCalls(Writable, 'stream.Writable', ['WritableState']);
/** @type {(web: unknown, options?: unknown) => unknown} */
Writable.fromWeb = (web, options) => require('./from-web.js').writableFromWeb(Writable, web, options);
Writable.toWeb = (/** @type {unknown} */ stream) => require('./to-web.js').writableToWeb(stream);

// A Duplex inherits from Readable alone, and still counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @param {any} value */
  value(value) {
    const inherits = Function.prototype[Symbol.hasInstance].call(this, value);
    return inherits || (this === Writable && Boolean(value && writeSideOf(value)));
  },
});

module.exports = { Writable, addWriteSide, writableMembers };
