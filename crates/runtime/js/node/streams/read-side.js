// The readable side of a stream. Chunks come from a source, wait in a buffer, and leave by `read()` or by flowing.
// Each part keeps its own state; this file holds the two ways in, `push` and `unshift`, and the way out.
'use strict';

const { outOfRange } = require('../../web/errors.js');
const { ChunkBuffer } = require('./chunk-buffer.js');
const { asBuffer, bufferClass, errors, tick } = require('./common.js');
const { Side } = require('./life.js');
const { Flow } = require('./read-flow.js');
const { ReadSignal } = require('./read-signal.js');
const { Source } = require('./read-source.js');

/** @typedef {ReadSide} Reading */
/** @typedef {import('./chunk-buffer.js').Chunk} Chunk */

const LARGEST_READ = 2 ** 30;

class ReadSide extends Side {
  /** @type {InstanceType<typeof ChunkBuffer>} */
  buffer = new ChunkBuffer(this);
  /** @type {InstanceType<typeof Source>} */
  source = new Source(this);
  /** @type {InstanceType<typeof ReadSignal>} */
  signal = new ReadSignal(this);
  /** @type {InstanceType<typeof Flow>} */
  flow = new Flow(this);

  dataEmitted = false;
  endEmitted = false;
  #endIsQueued = false;

  get done() {
    return this.endEmitted || this.disabled;
  }

  get isOverfull() {
    return this.buffer.length > this.highWaterMark;
  }

  get needsTopUp() {
    return this.buffer.length < this.highWaterMark || (this.buffer.length === 0 && Boolean(this.flow.flowing));
  }

  /** An empty buffer has room even if its mark is 0. */
  get #hasRoom() {
    return !this.source.ended && this.buffer.length < Math.max(this.highWaterMark, 1);
  }

  get #isSpent() {
    return this.source.ended && this.buffer.length === 0;
  }

  /** Called once the stream is constructed. */
  start() {
    if (this.signal.isWanted) this.source.topUpLater();
  }

  /** For a duplex stream made with `readable: false`. */
  turnOff() {
    this.disabled = true;
    this.source.ended = true;
    this.endEmitted = true;
  }

  /**
   * @param {Chunk} given
   * @param {string} [encoding]
   * @returns {boolean} Whether there is room for more.
   */
  push(given, encoding) {
    if (given === null) return this.#pushEnd();
    const isFinalForm = this.objectMode ? Boolean(encoding) : this.#isDecodedText(given, encoding);
    let chunk = isFinalForm ? given : this.#toBytes(given, encoding);
    if (chunk === null) return this.#reject(errors.badChunk(given));
    if (this.#hasContent(chunk)) {
      if (this.source.ended) return this.#reject(errors.pushAfterEnd());
      if (this.life.broken) return false;
      if (this.buffer.decoder && !isFinalForm) chunk = this.buffer.decoder.write(chunk);
    }
    this.source.dialogue.send('push');
    return this.#admit(chunk, 'push');
  }

  /** @type {(given: Chunk, encoding?: string) => boolean} */
  unshift(given, encoding) {
    if (given === null) return this.#pushEnd();
    let chunk = this.#isDecodedText(given, encoding) ? given : this.#toBytes(given, encoding);
    if (chunk === null) return this.#reject(errors.badChunk(given));
    if (typeof given === 'string' && this.buffer.decoder) chunk = chunk.toString(this.buffer.encoding);
    if (!this.#hasContent(chunk)) return this.#hasRoom;
    if (this.endEmitted) return this.#reject(errors.unshiftAfterEnd());
    return !this.life.broken && this.#admit(chunk, 'unshift');
  }

  #pushEnd() {
    this.source.dialogue.send('push');
    if (!this.source.ended) {
      this.buffer.flushDecoder();
      this.source.ended = true;
      this.signal.raiseForEnd();
    }
    return false;
  }

  /** @type {(chunk: Chunk, encoding?: string) => boolean} */
  #isDecodedText(chunk, encoding) {
    return typeof chunk === 'string' && (encoding || this.defaultEncoding) === this.buffer.encoding;
  }

  /**
   * Outside object mode, a Buffer for text or binary data, and null for anything else.
   * @type {(chunk: Chunk, encoding?: string) => Chunk}
   */
  #toBytes(chunk, encoding) {
    if (this.objectMode || chunk === undefined) return chunk;
    if (typeof chunk === 'string') return bufferClass().from(chunk, encoding || this.defaultEncoding);
    return asBuffer(chunk) ?? null;
  }

  /** @param {Chunk} chunk */
  #hasContent(chunk) {
    return this.objectMode || chunk?.length > 0;
  }

  /** @param {Error} error */
  #reject(error) {
    this.life.fail(error);
    return false;
  }

  /** Whether a new chunk may skip the buffer: somebody is listening, and nothing would be overtaken. */
  get #isOpenThrough() {
    const { buffer, flow, source } = this;
    return source.pushesFreely && buffer.length === 0 && flow.hasDataListener && Boolean(flow.flowing);
  }

  /** @type {(chunk: Chunk, end: 'push' | 'unshift') => boolean} */
  #admit(chunk, end) {
    if (this.#hasContent(chunk)) {
      if (this.#isOpenThrough) this.#handOver(chunk);
      else this.#store(chunk, end);
    }
    this.source.topUpLater();
    return this.#hasRoom;
  }

  /** @type {(chunk: Chunk, end: 'push' | 'unshift') => void} */
  #store(chunk, end) {
    this.buffer.add(chunk, end);
    if (this.signal.isWanted) this.signal.raise();
  }

  /** @param {Chunk} chunk */
  #handOver(chunk) {
    this.flow.fullTargets.clear();
    if (this.life.errorEmitted || this.life.closeEmitted) return;
    this.dataEmitted = true;
    this.stream.emit('data', chunk);
  }

  /** `read(0)`: takes nothing, but does whatever the state of the buffer calls for. */
  refresh() {
    if (this.#isSpent) {
      this.#endLater();
    } else if (this.signal.isWanted && !this.#hasRoom) {
      this.signal.raise();
    } else if (!this.source.ended) {
      this.#refillFor(0);
      this.#noteShortage();
    }
  }

  /**
   * `read()` and `read(size)`.
   * @param {number} wanted NaN for whatever there is.
   * @returns {Chunk}
   */
  take(wanted) {
    this.#makeRoomFor(wanted);
    this.signal.lower();
    const wasSpent = this.#isSpent;
    let size = this.#portion(wanted);
    if (this.#refillFor(size)) size = this.#portion(wanted);

    if (size === 0 || this.buffer.length === 0) {
      if (!wasSpent) this.#noteShortage();
      if (this.#isSpent) this.#endLater();
      return null;
    }
    const chunk = this.buffer.take(size);
    if (this.buffer.length === 0 && !this.source.ended) this.signal.want();
    // A consumer that got just what it asked for has not seen the end, and must read once more.
    if (this.#isSpent && size !== wanted) this.#endLater();
    this.#handOver(chunk);
    return chunk;
  }

  /**
   * Raises the mark to the next power of two, or the buffer could never hold what is wanted.
   * @param {number} wanted
   */
  #makeRoomFor(wanted) {
    if (!(wanted > this.highWaterMark)) return;
    if (wanted > LARGEST_READ) throw outOfRange('size', '<= 1GiB', wanted);
    this.highWaterMark = 2 ** (32 - Math.clz32(wanted - 1));
  }

  /**
   * A read is a range of acceptable sizes. It gets as much of that as the buffer holds, or nothing.
   * @param {number} wanted
   */
  #portion(wanted) {
    const { buffer, flow, source } = this;
    let least = 0;
    let most = Infinity;
    if (wanted < 0) {
      most = 0;
    } else if (this.objectMode) {
      most = 1;
    } else if (!Number.isNaN(wanted)) {
      most = wanted;
      least = source.ended ? 0 : wanted;
    } else if (flow.flowing || (rules.readReturnsOneChunk && !buffer.decoder)) {
      most = buffer.firstSize;
    }
    return buffer.length < least ? 0 : Math.min(most, buffer.length);
  }

  /**
   * Asks the source if the buffer is about to run low, and tells whether it answered at once.
   * @param {number} leaving
   */
  #refillFor(leaving) {
    const { length } = this.buffer;
    const runsLow = length === 0 || length - leaving < this.highWaterMark;
    return (runsLow || this.signal.isWanted) && this.source.ask();
  }

  #noteShortage() {
    this.signal.reconsider(!this.isOverfull);
  }

  #endLater() {
    if (this.endEmitted || (this.#endIsQueued && rules.readableEndsLazily)) return;
    this.#endIsQueued = true;
    tick(() => {
      this.#endIsQueued = false;
      // An `unshift` may have put something back meanwhile.
      if (this.buffer.length === 0) this.#emitEnd();
    });
  }

  #emitEnd() {
    const { life, stream } = this;
    if (this.endEmitted || life.errored || life.closeEmitted) return;
    this.endEmitted = true;
    stream.emit('end');
    const closesBothSides = stream.writable && stream.allowHalfOpen === false;
    if (!closesBothSides) {
      life.retire();
      return;
    }
    tick(() => {
      if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
    });
  }
}

module.exports = { ReadSide };
