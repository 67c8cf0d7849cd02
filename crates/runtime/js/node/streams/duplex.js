// Streams with both sides: `Duplex`, and `Transform` and `PassThrough`, whose writes feed their reads.
'use strict';

const { refuseCalls } = require('../../language/unmodelled.js');
const { Stream } = require('./base.js');
const { adoptHooks, chooseHighWaterMark, errors, inherit, tick } = require('./common.js');
const { beginLife } = require('./members.js');
const { Readable, addReadSide } = require('./readable.js');
const { readSideOf, writeSideOf } = require('./state-view.js');
const { addWriteSide, writableMembers } = require('./writable.js');

/** @typedef {import('./common.js').Callback} Callback */

/** @type {any} */
const Duplex = /** @this {any} */ function Duplex(/** @type {any} */ options) {
  if (!(this instanceof Duplex)) return Reflect.construct(Duplex, [options]);
  const stream = /** @type {any} */ (this);
  addReadSide(stream, options, 'readable');
  // Old versions list the emitter's keys between those of the two sides.
  if (!rules.streamsReserveEventNames) Stream.call(stream, options);
  addWriteSide(stream, options, 'writable');
  stream.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) readSideOf(stream).turnOff();
  if (options?.writable === false) writeSideOf(stream).turnOff();
  beginLife(stream, options);
};
inherit(Duplex, Readable, writableMembers);
refuseCalls(Duplex, 'stream.Duplex', ['from']);
/** @type {(pair: unknown, options?: unknown) => unknown} */
Duplex.fromWeb = (pair, options) => require('./from-web.js').duplexFromWeb(Duplex, pair, options);
Duplex.toWeb = (/** @type {unknown} */ duplex) => require('./to-web.js').duplexToWeb(duplex);

/**
 * The answer to a write, held back until the readable side has room.
 * @type {WeakMap<object, Callback>}
 */
const heldAnswers = new WeakMap();

/**
 * @this {any}
 * @param {Callback} [callback]
 */
function flushAndEnd(callback) {
  /** @type {Callback} */
  const end = (error, last) => {
    if (error) return callback ? callback(error) : this.destroy(error);
    if (last !== null && last !== undefined) this.push(last);
    this.push(null);
    callback?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(end);
  else end();
}

/** @type {any} */
const Transform = /** @this {any} */ function Transform(/** @type {any} */ options) {
  if (!(this instanceof Transform)) return Reflect.construct(Transform, [options]);
  const stream = /** @type {any} */ (this);
  if (options && chooseHighWaterMark(options, false, 'readableHighWaterMark') === 0) {
    const writableHighWaterMark = options.writableHighWaterMark || 0;
    options = { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
  }
  Duplex.call(stream, options);
  // Its pushes come from writes, not from `_read`, so even the first may reach listeners at once.
  readSideOf(stream).source.dialogue.state = 'idle';
  adoptHooks(stream, options, ['transform', 'flush']);
  // A subclass with a `_final` of its own is still flushed.
  stream.on('prefinish', () => {
    if (stream._final !== flushAndEnd) flushAndEnd.call(stream);
  });
};

inherit(Transform, Duplex, {
  _final: flushAndEnd,
  _transform() {
    throw errors.missingMethod('_transform');
  },
  /** @type {(chunk: unknown, encoding: string, answer: Callback) => void} */
  _write(chunk, encoding, answer) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
      if (error) return answer(error);
      if (result !== null && result !== undefined) this.push(result);
      const filledUp = output.length !== before && output.length >= output.highWaterMark;
      if (output.ended && rules.endedTransformAnswersLater) tick(answer);
      else if (filledUp && !this._writableState.ended) heldAnswers.set(this, answer);
      else answer();
    });
  },
  _read() {
    const answer = heldAnswers.get(this);
    heldAnswers.delete(this);
    answer?.();
  },
});

/** @type {any} */
const PassThrough = /** @this {any} */ function PassThrough(/** @type {any} */ options) {
  if (!(this instanceof PassThrough)) return Reflect.construct(PassThrough, [options]);
  Transform.call(this, options);
};

inherit(PassThrough, Transform, {
  /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
  _transform(chunk, _encoding, callback) {
    callback(null, chunk);
  },
});

module.exports = { Duplex, PassThrough, Transform };
