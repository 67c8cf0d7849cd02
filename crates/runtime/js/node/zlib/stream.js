// zlib's transform streams. Each write, and each further buffer of output, is one trip through the thread pool.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { Transform, finished } = require('../builtins/stream.js');
const context = require('../context.js');
const loop = require('../loop.js');
const { callable } = require('../net/shared.js');
const { refuseCalls, refuseMembers } = require('../../language/unmodelled.js');
const { Codec, FLUSHES } = require('./codec.js');

/** The empty chunks that stand for calls of `flush`, with their kinds. @type {WeakMap<object, number>} */
const flushRequests = new WeakMap();

class Zlib extends Transform {
  #codec;
  #info;
  /** What is left of the output buffer, which successive trips share. */
  #room;
  /** The trip that waits for the readable side to want more. @type {(() => void) | undefined} */
  #heldTrip;
  #scope = context.capture();

  /**
   * @param {InstanceType<typeof Codec>} codec
   * @param {Record<string, any>} options
   * @param {TaskInfo} info
   */
  constructor(codec, options, info) {
    super({ ...options, flush: undefined, encoding: undefined, objectMode: false, writableObjectMode: false });
    this.#codec = codec;
    this.#info = info;
    this.#room = codec.chunkSize;
  }

  get bytesWritten() {
    return this.#codec.consumed;
  }

  /** @type {(kind?: any, callback?: () => void) => void} */
  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    if (!this.writableEnded) {
      const request = Buffer.alloc(0);
      flushRequests.set(request, kind ?? FLUSHES.Z_FULL_FLUSH);
      this.write(request, callback);
    } else if (callback && this.writableFinished) loop.tick('zlib', callback, callback);
    else if (callback) this.once('end', callback);
  }

  /** @param {() => void} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  }

  /** @type {(chunk: Uint8Array, encoding: string, done: () => void) => void} */
  _transform(chunk, _encoding, done) {
    if (this.destroyed) return void loop.tick('zlib', done);
    const codec = this.#codec;
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    codec.feed(chunk);
    this.#trip(isLast ? codec.finishFlush : (flushRequests.get(chunk) ?? codec.flush), done);
  }

  /** The last trip follows `finish`, so `_final` must not wait for it. @param {() => void} done */
  _final(done) {
    done();
  }

  /** @param {() => void} done */
  _flush(done) {
    this._transform(Buffer.alloc(0), '', done);
  }

  /** @type {(flush: number, done: () => void) => void} */
  #trip(flush, done) {
    const { output, micros, error } = this.#codec.step(flush, this.#room);
    const returned = () => {
      context.enter(this.#scope);
      if (error) return void this.destroy(error);
      const wantsMore = this.destroyed || output.length === 0 || this.push(output);
      if (this.destroyed) return done();
      const filled = output.length === this.#room;
      this.#room = filled ? this.#codec.chunkSize : this.#room - output.length;
      if (filled && wantsMore) return this.#trip(flush, done);
      if (filled) return void (this.#heldTrip = () => this.#trip(flush, done));
      if (this.#codec.unconsumed > 0) this.push(null);
      done();
    };
    loop.submit({ ...this.#info, micros }, () => {}, returned);
  }

  /** @param {number} size */
  _read(size) {
    const trip = this.#heldTrip;
    this.#heldTrip = undefined;
    trip?.();
    super._read(size);
  }

  /** @type {(error: Error | null, done: (error: Error | null) => void) => void} */
  _destroy(error, done) {
    this.#codec.close();
    done(error);
  }
}

refuseCalls(Zlib.prototype, 'zlib stream', ['params', 'reset']);
refuseMembers(Zlib, 'zlib stream', [
  '_chunkSize',
  '_closed',
  '_handle',
  '_level',
  '_outBuffer',
  '_processChunk',
  '_strategy',
]);

/** @type {Map<string, any>} */
const classes = new Map();

/**
 * The class of a format. Its constructor's second argument lets a one-call form name its own trips.
 * @param {import('./codec.js').Format} format
 */
function streamClass(format) {
  const name = /^(Deflate|Gzip)/.test(format) ? 'deflate' : 'inflate';
  const named = {
    [format]: class extends Zlib {
      /**
       * @param {Record<string, any>} [options]
       * @param {TaskInfo} [info]
       */
      constructor(options, info = { api: `zlib.create${format}` }) {
        super(new Codec(format, options ?? {}), options ?? {}, { ...info, name });
      }
    },
  };
  if (!classes.has(format)) classes.set(format, callable(named[format]));
  return classes.get(format);
}

module.exports = { streamClass };
