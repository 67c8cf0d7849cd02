// What Readable and Writable have alike: the first and last steps of their constructors, and `destroy` with its kin.
'use strict';

const { refuseCalls } = require('../../language/unmodelled.js');
const { Stream } = require('./base.js');
const { lifeOf } = require('./life.js');
const { writeSideOf } = require('./state-view.js');

/** @typedef {import('./common.js').Callback} Callback */

/** @type {object & ThisType<any>} */
const lifeMembers = {
  /** @type {(error?: unknown, callback?: unknown) => unknown} */
  destroy(error, callback) {
    if (!this._readableState || rules.duplexDestroyFailsWrites) writeSideOf(this)?.abandonLater();
    lifeOf(this).destroy(error, callback);
    return this;
  },
  /** @type {(error: unknown, callback: Callback) => void} */
  _destroy(error, callback) {
    callback(error);
  },
  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },
  [Symbol.asyncDispose ?? Symbol.for('nodejs.asyncDispose')]() {
    return require('./finished.js').dispose(this);
  },
  get closed() {
    return lifeOf(this)?.closed ?? false;
  },
  get errored() {
    return lifeOf(this)?.errored ?? null;
  },
  get destroyed() {
    return lifeOf(this)?.destroyed ?? false;
  },
  set destroyed(value) {
    if (lifeOf(this)) lifeOf(this).destroyed = value;
  },
};
refuseCalls(lifeMembers, 'stream', ['_undestroy']);

/**
 * The first step of every stream constructor. It decides where `_events` stands among the stream's keys.
 * @param {{ _events?: object }} stream
 */
function reserveEvents(stream) {
  if (rules.streamsReserveEventNames) stream._events ??= Object.create(null);
}

/**
 * The last step of every stream constructor.
 * @type {(stream: object, options?: { signal?: unknown }) => void}
 */
function beginLife(stream, options) {
  Stream.call(stream, options);
  if (options?.signal) require('./finished.js').addAbortSignal(options.signal, stream);
  lifeOf(stream).construct();
}

module.exports = { beginLife, lifeMembers, reserveEvents };
