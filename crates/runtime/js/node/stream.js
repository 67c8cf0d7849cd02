// The `stream` module. Each part loads when it is first asked for.
'use strict';

const { exportLazily } = require('../internal/lazy-exports.js');
const { Stream } = require('../internal/streams/base.js');
const { refuseCalls } = require('../internal/unmodelled.js');

/** @type {(run: Function, promised: Function) => Function} */
const promisifiesTo = (run, promised) =>
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value: promised, enumerable: true });

const common = () => require('../internal/streams/common.js');
const duplex = () => require('../internal/streams/duplex.js');
const ending = () => require('../internal/streams/finished.js');
const joining = () => require('../internal/streams/pipeline.js');
const status = () => require('../internal/streams/status.js');

const parts = {
  isDestroyed: () => status().isDestroyed,
  isDisturbed: () => status().isDisturbed,
  isErrored: () => status().isErrored,
  isReadable: () => status().isReadable,
  isWritable: () => status().isWritable,
  Readable: () => require('../internal/streams/readable.js').Readable,
  Writable: () => require('../internal/streams/writable.js').Writable,
  Duplex: () => duplex().Duplex,
  Transform: () => duplex().Transform,
  PassThrough: () => duplex().PassThrough,
  duplexPair: () => require('../internal/streams/pair.js').duplexPair,
  pipeline: () => promisifiesTo(joining().pipeline, joining().whenPiped),
  addAbortSignal: () => ending().addAbortSignal,
  finished: () => promisifiesTo(ending().finished, ending().whenFinished),
  destroy: () => status().destroy,
  setDefaultHighWaterMark: () => common().setDefaultHighWaterMark,
  getDefaultHighWaterMark: () => common().getDefaultHighWaterMark,
  promises: () => require('./stream/promises.js'),
};
exportLazily(Stream, parts);
refuseCalls(Stream, 'stream', ['compose', '_isArrayBufferView', '_isUint8Array', '_uint8ArrayToBuffer']);
Stream.Stream = Stream;

module.exports = /** @type {Record<keyof typeof parts | 'Stream', any>} */ (Stream);
