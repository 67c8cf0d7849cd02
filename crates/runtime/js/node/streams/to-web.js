// `toWeb`: web streams that read from, and write to, streams of Node's.
'use strict';

const { AbortError, invalidArgType } = require('../../web/errors.js');
const { Deferred } = require('../../web/streams/common.js');
const { ReadableStream } = require('../../web/streams/readable.js');
const { WritableStream } = require('../../web/streams/writable.js');
const { Buffer } = require('../builtins/buffer.js');
const { finished } = require('./finished.js');
const { destroy } = require('./kinds.js');
const { hasWriteSide, isReadable, isWritable } = require('./status.js');
const { isEarlyClose } = require('./supervisor.js');

/**
 * Calls back when the stream is over. To the web, one that closed early was aborted.
 * @type {(stream: any, sides: object, callback: (error: unknown) => void) => void}
 */
function whenOver(stream, sides, callback) {
  const stop = finished(stream, sides, (/** @type {any} */ error) => {
    stop();
    stream.on('error', () => {});
    callback(isEarlyClose(error) ? new AbortError(undefined, { cause: error }) : error);
  });
}

/** @type {(stream: any, options?: { strategy?: object, type?: string }) => InstanceType<typeof ReadableStream>} */
function readableToWeb(stream, options) {
  if (typeof stream?._readableState !== 'object') {
    throw invalidArgType('streamReadable', 'an stream.Readable', stream);
  }
  if (!isReadable(stream)) {
    const spent = new ReadableStream();
    spent.cancel();
    return spent;
  }
  const { readableObjectMode: isObjects, readableHighWaterMark: highWaterMark } = stream;
  const countsBytes = !isObjects && rules.toWebCountsBytes && options?.type !== 'bytes';
  const size = countsBytes ? (/** @type {Uint8Array} */ chunk) => chunk.byteLength ?? chunk.length : undefined;
  let wasCancelled = false;
  const source = {
    type: options?.type,
    /** @param {any} controller */
    start(controller) {
      stream.pause();
      whenOver(stream, {}, (error) => {
        if (error) controller.error(error);
        else if (!wasCancelled) controller.close();
      });
      stream.on('data', (/** @type {unknown} */ chunk) => {
        if (wasCancelled) return;
        controller.enqueue(!isObjects && Buffer.isBuffer(chunk) ? new Uint8Array(/** @type {any} */ (chunk)) : chunk);
        if (controller.desiredSize <= 0) stream.pause();
      });
    },
    pull: () => void stream.resume(),
    /** @param {unknown} reason */
    cancel(reason) {
      wasCancelled = true;
      destroy(stream, reason);
    },
  };
  return new ReadableStream(source, options?.strategy ?? { highWaterMark, size });
}

/** @type {(stream: any) => InstanceType<typeof WritableStream>} */
function writableToWeb(stream) {
  if (!hasWriteSide(stream)) throw invalidArgType('streamWritable', 'an stream.Writable', stream);
  if (!isWritable(stream)) {
    const spent = new WritableStream();
    spent.close();
    return spent;
  }
  /** What the web side waits for: `drain`, or after a close, the end. @type {InstanceType<typeof Deferred> | undefined} */
  let awaited;
  let isClosing = false;
  const sink = {
    /** @param {any} controller */
    start(controller) {
      stream.on('drain', () => isClosing || awaited?.resolve());
      whenOver(stream, { readable: false }, (error) => {
        if (!error && isClosing) return void awaited?.resolve();
        const reason = error ?? new AbortError();
        awaited?.reject(reason);
        controller.error(reason);
      });
    },
    /** @param {unknown} chunk */
    write(chunk) {
      const view = chunk instanceof ArrayBuffer && !stream.writableObjectMode ? new Uint8Array(chunk) : chunk;
      return stream.write(view) || !stream.writableNeedDrain ? undefined : (awaited = new Deferred()).promise.then();
    },
    abort: (/** @type {unknown} */ reason) => destroy(stream, reason),
    close() {
      if (stream.writableEnded) return undefined;
      isClosing = true;
      awaited = new Deferred();
      stream.end();
      return awaited.promise;
    },
  };
  return new WritableStream(sink, { highWaterMark: stream.writableHighWaterMark });
}

/** @param {any} duplex */
function duplexToWeb(duplex) {
  if (typeof duplex?._writableState !== 'object' || typeof duplex._readableState !== 'object') {
    throw invalidArgType('duplex', 'an stream.Duplex', duplex);
  }
  return { writable: writableToWeb(duplex), readable: readableToWeb(duplex) };
}

module.exports = { duplexToWeb, readableToWeb, writableToWeb };
