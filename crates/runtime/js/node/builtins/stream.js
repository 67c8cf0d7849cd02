// The `stream` module. Each part loads when it is first asked for.
'use strict';

const { exportLazily } = require('../../language/lazy-exports.js');
const { Stream } = require('../streams/base.js');
const { refuseCalls } = require('../../language/unmodelled.js');

/** @type {(run: Function, promised: Function) => Function} */
const promisifiesTo = (run, promised) =>
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value: promised, enumerable: true });

const common = () => require('../streams/common.js');
const duplex = () => require('../streams/duplex.js');
const ending = () => require('../streams/finished.js');
const joining = () => require('../streams/pipeline.js');
const status = () => require('../streams/status.js');

const parts = {
  isDestroyed: () => status().isDestroyed,
  isDisturbed: () => status().isDisturbed,
  isErrored: () => status().isErrored,
  isReadable: () => status().isReadable,
  isWritable: () => status().isWritable,
  Readable: () => require('../streams/readable.js').Readable,
  Writable: () => require('../streams/writable.js').Writable,
  Duplex: () => duplex().Duplex,
  Transform: () => duplex().Transform,
  PassThrough: () => duplex().PassThrough,
  duplexPair: () => require('../streams/pair.js').duplexPair,
  pipeline: () => promisifiesTo(joining().pipeline, joining().whenPiped),
  addAbortSignal: () => ending().addAbortSignal,
  finished: () => promisifiesTo(ending().finished, ending().whenFinished),
  destroy: () => require('../streams/kinds.js').destroy,
  setDefaultHighWaterMark: () => common().setDefaultHighWaterMark,
  getDefaultHighWaterMark: () => common().getDefaultHighWaterMark,
  promises: () => require('./stream/promises.js'),
};
exportLazily(Stream, parts);
refuseCalls(Stream, 'stream', ['compose', '_isArrayBufferView', '_isUint8Array', '_uint8ArrayToBuffer']);
Stream.Stream = Stream;

module.exports = /** @type {Record<keyof typeof parts | 'Stream', any>} */ (Stream);
