// `Readable`: the public face of a stream's readable side.
'use strict';

const { checkObject } = require('../../web/errors.js');
const { refuseCalls } = require('../../language/unmodelled.js');
const { Stream } = require('./base.js');
const { addMembers, adoptHooks, errors, inherit } = require('./common.js');
const { beginLife, lifeMembers, reserveEvents } = require('./members.js');
const { ReadSide } = require('./read-side.js');
const { readSideOf, viewOfReading } = require('./state-view.js');

/** @typedef {(...args: any[]) => void} Listener */

/** @type {(stream: any, options: any, duplexSide?: 'readable') => void} */
function addReadSide(stream, options, duplexSide) {
  const side = new ReadSide(stream, options ?? {}, duplexSide);
  if (options?.encoding) side.buffer.decodeAs(options.encoding, false);
  reserveEvents(stream);
  stream._readableState = viewOfReading(side);
  adoptHooks(stream, options, ['read', 'destroy', 'construct']);
}

/** @type {any} */
const Readable = /** @this {any} */ function Readable(/** @type {any} */ options) {
  if (!(this instanceof Readable)) return Reflect.construct(Readable, [options]);
  addReadSide(this, options);
  beginLife(this, options);
};

inherit(Readable, Stream, {
  _read() {
    throw errors.missingMethod('_read');
  },
  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  push(chunk, encoding) {
    return readSideOf(this).push(chunk, encoding);
  },
  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  unshift(chunk, encoding) {
    return readSideOf(this).unshift(chunk, encoding);
  },
  /** @param {any} [size] */
  read(size) {
    const wanted = Number.isInteger(size) ? size : Number.parseInt(size, 10);
    if (wanted !== 0) return readSideOf(this).take(wanted);
    readSideOf(this).refresh();
    return null;
  },
  /** @param {string} [encoding] */
  setEncoding(encoding) {
    const { buffer, source } = readSideOf(this);
    buffer.decodeAs(encoding, source.ended && rules.lateDecoderFlushes);
    return this;
  },
  pause() {
    readSideOf(this).flow.pause();
    return this;
  },
  resume() {
    readSideOf(this).flow.resume();
    return this;
  },
  isPaused() {
    const { flow } = readSideOf(this);
    return flow.lastRequest === 'pause' || flow.flowing === false;
  },
  /** @type {(target: any, options?: { end?: boolean }) => any} */
  pipe(target, options) {
    require('./pipe.js').connect(this, target, options?.end !== false);
    return target;
  },
  /** @param {any} [target] */
  unpipe(target) {
    require('./pipe.js').disconnect(this, target);
    return this;
  },
  /** @type {(event: string | symbol, listener: Listener) => any} */
  on(event, listener) {
    Stream.prototype.on.call(this, event, listener);
    if (event === 'data') readSideOf(this).flow.dataListenerAdded();
    if (event === 'readable') readSideOf(this).flow.readableListenerAdded();
    return this;
  },
  /** @type {(event: string | symbol, listener: Listener) => any} */
  removeListener(event, listener) {
    Stream.prototype.removeListener.call(this, event, listener);
    if (event === 'data' && this.listenerCount('data') === 0) readSideOf(this).flow.hasDataListener = false;
    if (event === 'readable') readSideOf(this).flow.readableListenerRemoved();
    return this;
  },
  /** @param {unknown[]} args */
  removeAllListeners(...args) {
    Stream.prototype.removeAllListeners.apply(this, args);
    if (!rules.readableNotesListeners) readSideOf(this).flow.hasDataListener = this.listenerCount('data') > 0;
    if (args[0] === 'readable' || args[0] === undefined) readSideOf(this).flow.readableListenerRemoved();
    return this;
  },
  /** @param {any} source An emitter of `data` and `end` with no buffer of its own. */
  wrap(source) {
    new (require('./feeds.js').EmitterFeed)(source).attach(this);
    return this;
  },
  [Symbol.asyncIterator]() {
    return iterateAny(this, true);
  },
  /** @param {{ destroyOnReturn?: boolean }} [options] */
  iterator(options) {
    if (options !== undefined) checkObject(options, 'options');
    return iterateAny(this, options?.destroyOnReturn !== false);
  },

  get readable() {
    const side = readSideOf(this);
    return Boolean(side) && !side.done && !side.life.destroyed && !side.life.errorEmitted;
  },
  set readable(value) {
    if (this._readableState) readSideOf(this).disabled = !value;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableAborted() {
    return !readSideOf(this).done && readSideOf(this).life.broken;
  },
  get readableBuffer() {
    return this._readableState?.buffer;
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
});
addMembers(Readable.prototype, lifeMembers);
Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

const STREAM_HELPERS = ['drop', 'filter', 'flatMap', 'map', 'take'];
const OTHER_HELPERS = ['compose', 'every', 'find', 'forEach', 'reduce', 'some', 'toArray'];

for (const name of [...STREAM_HELPERS, ...OTHER_HELPERS]) {
  const { [name]: value } = {
    /** @param {unknown[]} args */
    [name](...args) {
      const result = require('./helpers.js')[name](this, ...args);
      return STREAM_HELPERS.includes(name) ? fromIterable(result) : result;
    },
  };
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
}

/** @type {(iterable: any, options?: object) => object} */
function fromIterable(iterable, options) {
  const isOneChunk = typeof iterable === 'string' || iterable?.constructor?.isBuffer?.(iterable);
  if (isOneChunk) {
    const whole = new Readable({ objectMode: true, ...options });
    whole._read = () => {
      whole.push(iterable);
      whole.push(null);
    };
    return whole;
  }
  const feed = new (require('./feeds.js').IteratorFeed)(iterable);
  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });
  feed.attach(stream);
  return stream;
}

/** @type {(emitter: { readableObjectMode?: boolean, objectMode?: boolean }, options?: object) => object} */
function fromEmitter(emitter, options) {
  /** @type {(error: unknown, done: import('./common.js').Callback) => void} */
  const destroy = (error, done) => {
    require('./kinds.js').destroy(emitter, error);
    done(error);
  };
  const objectMode = emitter.readableObjectMode ?? emitter.objectMode ?? true;
  return new Readable({ objectMode, ...options, destroy }).wrap(emitter);
}

/**
 * Iterates over a readable stream, or over an old-style one that has no buffer to read from.
 * @type {(source: any, destroyOnReturn: boolean) => AsyncGenerator<unknown>}
 */
function iterateAny(source, destroyOnReturn) {
  const stream = typeof source.read === 'function' ? source : fromEmitter(source, { objectMode: true });
  return require('./iterator.js').iterate(stream, destroyOnReturn);
}

Readable.from = fromIterable;
Readable.wrap = fromEmitter;
refuseCalls(Readable, 'stream.Readable', ['ReadableState']);
/** @type {(web: unknown, options?: unknown) => unknown} */
Readable.fromWeb = (web, options) => require('./from-web.js').readableFromWeb(Readable, web, options);
/** @type {(stream: unknown, options?: object) => unknown} */
Readable.toWeb = (stream, options) => require('./to-web.js').readableToWeb(stream, options);

module.exports = { Readable, addReadSide, iterateAny };
