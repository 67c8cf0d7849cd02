// `Readable`: the public face of a stream's readable side.
'use strict';

const { checkObject } = require('../../web/errors.js');
const { refuseCalls } = require('../../language/unmodelled.js');
const { Stream } = require('./base.js');
const { addMembers, adoptHooks, errors, inherit } = require('./common.js');
const { beginLife, lifeMembers } = require('./life.js');
const { ReadSide } = require('./read-side.js');

/** @typedef {(...args: any[]) => void} Listener */

/** @type {(stream: any, options: any, duplexSide?: 'readable') => void} */
function addReadSide(stream, options, duplexSide) {
  stream._readableState = new ReadSide(stream, options ?? {}, duplexSide);
  if (options?.encoding) stream._readableState.decodeAs(options.encoding);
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
    return this._readableState.accept(chunk, encoding, false);
  },
  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  unshift(chunk, encoding) {
    return this._readableState.accept(chunk, encoding, true);
  },
  /** @param {any} [size] */
  read(size) {
    return this._readableState.read(Number.isInteger(size) ? size : Number.parseInt(size, 10));
  },
  /** @param {string} [encoding] */
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },
  pause() {
    this._readableState.pause();
    return this;
  },
  resume() {
    this._readableState.resume();
    return this;
  },
  isPaused() {
    return this._readableState.lastRequest === 'pause' || this._readableState.flowing === false;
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
    if (event === 'data') this._readableState.dataListenerAdded();
    if (event === 'readable') this._readableState.readableListenerAdded();
    return this;
  },
  /** @type {(event: string | symbol, listener: Listener) => any} */
  removeListener(event, listener) {
    Stream.prototype.removeListener.call(this, event, listener);
    if (event === 'data' && this.listenerCount('data') === 0) this._readableState.hasDataListener = false;
    if (event === 'readable') this._readableState.readableListenerRemoved();
    return this;
  },
  /** @param {unknown[]} args */
  removeAllListeners(...args) {
    Stream.prototype.removeAllListeners.apply(this, args);
    if (!rules.readableDemandSticks) this._readableState.hasDataListener = this.listenerCount('data') > 0;
    if (args[0] === 'readable' || args[0] === undefined) this._readableState.readableListenerRemoved();
    return this;
  },
  /** @param {any} source An emitter of `data` and `end` with no buffer of its own. */
  wrap(source) {
    return require('./from.js').wrap(this, source);
  },
  [Symbol.asyncIterator]() {
    return require('./iterator.js').iterate(this, true);
  },
  /** @param {{ destroyOnReturn?: boolean }} [options] */
  iterator(options) {
    if (options !== undefined) checkObject(options, 'options');
    return require('./iterator.js').iterate(this, options?.destroyOnReturn !== false);
  },

  get readable() {
    const side = this._readableState;
    return Boolean(side) && !side.done && !side.destroyed && !side.errorEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.disabled = !value;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableAborted() {
    return !this._readableState.done && this._readableState.life.broken;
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

for (const name of 'compose drop every filter find flatMap forEach map reduce some take toArray'.split(' ')) {
  const { [name]: value } = {
    /** @param {unknown[]} args */
    [name](...args) {
      return require('./helpers.js')[name](this, ...args);
    },
  };
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
}

/** @type {(iterable: unknown, options?: object) => any} */
Readable.from = (iterable, options) => require('./from.js').fromIterable(iterable, options);
/** @type {(source: unknown, options?: object) => any} */
Readable.wrap = (source, options) => require('./from.js').fromEmitter(source, options);
refuseCalls(Readable, 'stream.Readable', ['fromWeb', 'ReadableState', 'toWeb']);

module.exports = { Readable, addReadSide };
