// The readable side of a stream: its buffer, when it asks the source for more, and when it tells its consumers.
'use strict';

const { outOfRange } = require('../../web/errors.js');
const { refuseReads } = require('../../language/unmodelled.js');
const { Fifo, asBuffer, bufferClass, errors, plainError, tick } = require('./common.js');
const { Side } = require('./life.js');

const LARGEST_READ = 2 ** 30;

class ReadSide extends Side {
  /** @type {InstanceType<typeof Fifo<any>>} */
  chunks = new Fifo();
  /** @type {any} */
  decoder = null;
  /** @type {string | null} */
  encoding = null;

  /** The source has pushed null. */
  ended = false;
  endEmitted = false;
  dataEmitted = false;
  /** `_read` was called and has pushed nothing since. */
  reading = false;
  /** A push cannot be handed straight to listeners: `_read` is on the stack, or has never run. */
  buffersPushes = true;

  /**
   * Null until a consumer chooses between flowing and paused.
   * @type {boolean | null}
   */
  flowing = null;
  /**
   * Which of `pause` and `resume` was called last.
   * @type {'pause' | 'resume' | undefined}
   */
  lastRequest;
  hasDataListener = false;
  hasReadableListener = false;
  /** A consumer is short of data, so the next chunk is announced with `readable`. */
  hungry = false;

  /** @type {any[]} */
  pipes = [];
  /** The pipe targets whose `drain` is awaited. */
  fullTargets = new Set();
  /** There has been more than one target since the last stall. */
  fansOut = false;

  #announced = false;
  #endUnannounced = false;
  #queued = { readAhead: false, resume: false, end: false };

  get done() {
    return this.endEmitted || this.disabled;
  }

  get buffer() {
    return this.chunks.toArray();
  }

  /** What programs that peek at `_readableState` call the flags. */
  get needReadable() {
    return this.hungry;
  }

  get emittedReadable() {
    return this.#announced;
  }

  get readableListening() {
    return this.hasReadableListener;
  }

  get readingMore() {
    return this.#queued.readAhead;
  }

  get resumeScheduled() {
    return this.#queued.resume;
  }

  get #wantsMore() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  get #exhausted() {
    return this.ended && this.length === 0;
  }

  start() {
    if (this.hungry) this.#readAhead();
  }

  /** @param {string} [encoding] */
  decodeAs(encoding) {
    const { StringDecoder } = require('../builtins/string_decoder.js');
    this.decoder = new /** @type {any} */ (StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    let text = '';
    for (const chunk of this.chunks.takeAll()) text += this.decoder.write(chunk);
    if (this.ended && rules.readableEndsLazily) text += this.decoder.end();
    if (text !== '') this.chunks.push(text);
    this.length = text.length;
  }

  /**
   * @param {any} chunk
   * @param {string | undefined} encoding
   * @param {boolean} atFront
   * @returns {boolean} Whether there is room for more.
   */
  accept(chunk, encoding, atFront) {
    if (chunk === null) {
      this.reading = false;
      this.#markEnd();
      return false;
    }
    let decoded = this.objectMode && Boolean(encoding);
    if (!this.objectMode && typeof chunk === 'string') {
      encoding ||= this.defaultEncoding;
      decoded = encoding === this.encoding;
      if (!decoded) chunk = bufferClass().from(chunk, encoding);
      if (!decoded && atFront && this.encoding) chunk = chunk.toString(this.encoding);
    } else if (!this.objectMode && chunk !== undefined) {
      const bytes = asBuffer(chunk);
      if (!bytes) return this.#reject(errors.badChunk(chunk));
      chunk = bytes;
    }
    return atFront ? this.#prepend(chunk) : this.#append(chunk, decoded);
  }

  /** @param {Error} error */
  #reject(error) {
    this.life.fail(error);
    return false;
  }

  /** @param {any} chunk */
  #isEmpty(chunk) {
    return !this.objectMode && !chunk?.length;
  }

  /** @param {any} chunk */
  #prepend(chunk) {
    if (this.#isEmpty(chunk)) return this.#wantsMore;
    if (this.endEmitted) {
      return this.#reject(plainError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'));
    }
    if (this.life.broken) return false;
    this.#deliverOrStore(chunk, 'unshift');
    this.#readAhead();
    return this.#wantsMore;
  }

  /** @type {(chunk: any, decoded: boolean) => boolean} */
  #append(chunk, decoded) {
    if (!this.#isEmpty(chunk)) {
      if (this.ended) return this.#reject(plainError('ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'));
      if (this.life.broken) return false;
      if (this.decoder && !decoded) chunk = this.decoder.write(chunk);
    }
    this.reading = false;
    if (!this.#isEmpty(chunk)) this.#deliverOrStore(chunk, 'push');
    this.#readAhead();
    return this.#wantsMore;
  }

  /** @type {(chunk: any, method: 'push' | 'unshift') => void} */
  #deliverOrStore(chunk, method) {
    if (this.flowing && this.hasDataListener && this.length === 0 && !this.buffersPushes) {
      this.fullTargets.clear();
      this.#emitData(chunk);
      return;
    }
    this.length += this.sizeOf(chunk);
    this.chunks[method](chunk);
    if (this.hungry) this.#announceLater();
  }

  /** @param {unknown} chunk */
  #emitData(chunk) {
    this.dataEmitted = true;
    this.stream.emit('data', chunk);
  }

  #markEnd() {
    if (this.ended) return;
    const rest = this.decoder?.end();
    if (rest) {
      this.chunks.push(rest);
      this.length += this.sizeOf(rest);
    }
    this.ended = true;
    if (!this.buffersPushes) {
      this.hungry = false;
      this.#announced = true;
      this.#announce();
    } else if (!rules.readableEndsLazily || this.flowing || this.hungry || this.stream.listenerCount('readable') > 0) {
      this.#announceLater();
    } else {
      this.#endUnannounced = true;
    }
  }

  #announceLater() {
    this.hungry = false;
    if (this.#announced) return;
    this.#announced = true;
    tick(() => this.#announce());
  }

  #announce() {
    if (!this.life.broken && (this.length > 0 || this.ended)) {
      this.stream.emit('readable');
      this.#announced = false;
    }
    this.#noteHunger(!this.flowing && !this.ended && this.length <= this.highWaterMark);
    this.#flow();
  }

  /** @param {boolean} hungry */
  #noteHunger(hungry) {
    this.hungry = hungry || (this.hungry && rules.readableDemandSticks);
  }

  #flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  /** Fills the buffer up to its mark, from a tick. */
  #readAhead() {
    if (this.#queued.readAhead || !this.life.constructed) return;
    if (this.reading && rules.readAheadSkipsPendingRead) return;
    this.#queued.readAhead = true;
    tick(() => {
      let before = -1;
      while (this.length !== before && !this.reading && !this.ended) {
        if (this.length >= this.highWaterMark && !(this.flowing && this.length === 0)) break;
        before = this.length;
        this.stream.read(0);
      }
      this.#queued.readAhead = false;
    });
  }

  /** @param {number} wanted NaN for whatever there is. */
  #available(wanted) {
    if (wanted <= 0 || this.#exhausted) return 0;
    if (this.objectMode) return 1;
    if (wanted <= this.length) return wanted;
    if (wanted > this.length) return this.ended ? this.length : 0;
    const oneChunk = this.flowing || (rules.readReturnsOneChunk && !this.decoder);
    return oneChunk && this.length > 0 ? this.chunks.peek().length : this.length;
  }

  /** @param {number} wanted NaN for whatever there is, and 0 only to prod the source. */
  read(wanted) {
    if (wanted > this.highWaterMark) {
      if (wanted > LARGEST_READ) throw outOfRange('size', '<= 1GiB', wanted);
      this.highWaterMark = 2 ** (32 - Math.clz32(wanted - 1));
    }
    if (wanted !== 0) {
      this.#announced = this.#endUnannounced = false;
    } else if (this.hungry && !this.#exhausted && (this.ended || this.length >= (this.highWaterMark || 1))) {
      this.#announceLater();
      return null;
    }

    let size = this.#available(wanted);
    if (size === 0 && this.ended) {
      if (this.length === 0) this.#endLater();
      return null;
    }
    const runsLow = this.hungry || this.length === 0 || this.length - size < this.highWaterMark;
    if (runsLow && this.#askSource()) size = this.#available(wanted);

    const chunk = size > 0 && this.length > 0 ? this.#take(size) : null;
    if (chunk === null) this.#noteHunger(this.length <= this.highWaterMark);
    if (this.length === 0 && !this.ended) this.hungry = true;
    if (this.#exhausted && wanted !== (chunk === null ? 0 : size)) this.#endLater();
    if (chunk !== null && !this.life.errorEmitted && !this.life.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  /** Calls `_read` if it may be called, and tells whether it answered at once. */
  #askSource() {
    if (this.reading || this.ended || this.life.broken || !this.life.constructed) return false;
    this.reading = this.buffersPushes = true;
    if (this.length === 0) this.hungry = true;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      this.life.fail(error);
    }
    this.buffersPushes = false;
    return !this.reading;
  }

  /** @param {number} size */
  #take(size) {
    this.length -= size;
    this.fullTargets.clear();
    if (this.objectMode) return this.chunks.shift();
    const parts = [];
    for (let missing = size; missing > 0;) {
      const part = this.chunks.shift();
      if (part.length > missing) this.chunks.unshift(part.slice(missing));
      parts.push(part.length > missing ? part.slice(0, missing) : part);
      missing -= part.length;
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : bufferClass().concat(parts);
  }

  #endLater() {
    if (this.endEmitted || (this.#queued.end && rules.readableEndsLazily)) return;
    this.#queued.end = true;
    tick(() => {
      this.#queued.end = false;
      const { life, stream } = this;
      if (life.errored || life.closeEmitted || this.endEmitted || this.length > 0) return;
      this.endEmitted = true;
      stream.emit('end');
      if (!stream.writable || stream.allowHalfOpen !== false) return life.retire();
      tick(() => stream.writable && !stream.writableEnded && !stream.destroyed && stream.end());
    });
  }

  resume() {
    if (this.life.destroyed && rules.destroyedStreamIgnoresFlow) return;
    this.lastRequest = 'resume';
    if (this.flowing) return;
    this.flowing = !this.hasReadableListener;
    if (this.#queued.resume) return;
    this.#queued.resume = true;
    tick(() => {
      if (!this.reading) this.stream.read(0);
      this.#queued.resume = false;
      this.stream.emit('resume');
      this.#flow();
      if (this.flowing && !this.reading) this.stream.read(0);
    });
  }

  pause() {
    if (this.life.destroyed && rules.destroyedStreamIgnoresFlow) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.stream.emit('pause');
    }
    this.lastRequest = 'pause';
  }

  dataListenerAdded() {
    this.hasDataListener = true;
    const stays = this.hasReadableListener && rules.readableDemandSticks;
    this.hasReadableListener = stays || this.stream.listenerCount('readable') > 0;
    if (this.flowing !== false) this.stream.resume();
  }

  readableListenerAdded() {
    if (this.endEmitted || this.hasReadableListener) return;
    this.hasReadableListener = this.hungry = true;
    this.flowing = this.#announced = false;
    if (this.length > 0) return this.#announceLater();
    if (this.#endUnannounced) this.#announceLater();
    this.#endUnannounced = false;
    if (!this.reading) tick(() => this.stream.read(0));
  }

  readableListenerRemoved() {
    tick(() => {
      this.hasReadableListener = this.stream.listenerCount('readable') > 0;
      if (this.#queued.resume && this.lastRequest === 'resume') this.flowing = true;
      else if (this.hasDataListener) this.stream.resume();
      else if (!this.hasReadableListener) this.flowing = null;
    });
  }
}

refuseReads(ReadSide.prototype, '_readableState', ['awaitDrainWriters', 'bufferIndex', 'paused', 'pipesCount', 'sync']);

module.exports = { ReadSide };
