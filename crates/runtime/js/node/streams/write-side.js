// The writable side of a stream. A write waits in a queue, goes to the sink as a job, and leaves a receipt.
'use strict';

const { Fifo, asBuffer, bufferClass, errors, tick } = require('./common.js');
const { Side } = require('./life.js');
const { Ending } = require('./write-ending.js');
const { Receipts } = require('./write-receipts.js');

/** @typedef {WriteSide} Writing */
/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {import('./chunk-buffer.js').Chunk} Chunk */
/** @typedef {{ chunk: Chunk, encoding?: string | null, callback?: Callback }} Write */
/** @typedef {{ size: number, callback?: Callback, sinkHasReturned: boolean }} Job One call of `_write` or `_writev`. */

class WriteSide extends Side {
  /** @type {InstanceType<typeof Fifo<Write>>} */
  queue = new Fifo();
  /** @type {Job | undefined} The job that the sink has not answered yet. */
  job;
  /** @type {Job | undefined} */
  latestJob;
  /** @type {InstanceType<typeof Receipts>} */
  receipts = new Receipts((tellCallers) => this.#aroundReceipt(tellCallers));
  /** @type {InstanceType<typeof Ending>} */
  ending = new Ending(this);

  /** The bytes or objects in the queue and the job. */
  length = 0;
  decodeStrings = true;
  corked = 0;
  /** A `write` has returned false, and no `drain` has followed. */
  owesDrain = false;
  isFlushing = false;

  get done() {
    return this.ending.isFinished || this.disabled;
  }

  get isIdle() {
    return this.length === 0 && !this.job && !this.#hasBacklog;
  }

  get #hasBacklog() {
    return this.queue.size > 0 || this.isFlushing;
  }

  get #sinkIsFree() {
    return !this.job && this.corked === 0 && this.life.constructed;
  }

  /** Called once the stream is constructed. */
  start() {
    this.flush();
    this.ending.advance('now');
  }

  /** For a duplex stream made with `writable: false`. */
  turnOff() {
    this.disabled = true;
    this.ending.stages.state = 'finished';
    this.ending.endHasReturned = true;
  }

  /**
   * @param {Chunk} chunk
   * @param {string | null} [encoding]
   * @param {Callback} [callback]
   * @returns {boolean | Error} Whether there is room for more, or why the write was turned down.
   */
  write(chunk, encoding, callback) {
    const write = this.#prepare(chunk, encoding, callback);
    if (this.ending.hasBegun) return this.#reject(errors.writeAfterEnd(), callback);
    if (this.life.destroyed) return this.#reject(errors.destroyed('write'), callback);
    this.receipts.open();
    this.length += this.sizeOf(write.chunk);
    let hasRoom = rules.writesSettleAtOnce || this.#checkRoom();
    if (this.#sinkIsFree && !this.life.errored) this.#sendOne(write);
    else this.queue.push(write);
    if (rules.writesSettleAtOnce) hasRoom = this.length === 0 || this.#checkRoom();
    return hasRoom && !this.life.broken;
  }

  /** @type {(chunk: Chunk, encoding?: string | null, callback?: Callback) => void} */
  end(chunk, encoding, callback) {
    const hasChunk = chunk !== null && chunk !== undefined;
    const written = hasChunk && this.write(chunk, encoding);
    if (this.corked > 0) {
      this.corked = 1;
      this.stream.uncork();
    }
    const refusal = written instanceof Error ? written : this.ending.begin();
    if (callback) this.ending.notify(callback, refusal);
  }

  /** @type {(chunk: Chunk, encoding?: string | null, callback?: Callback) => Write} */
  #prepare(chunk, encoding, callback) {
    if (chunk === null) throw errors.nullChunk();
    if (this.objectMode && rules.objectWritesSkipEncoding) return { chunk, encoding, callback };
    const isKnownEncoding = !encoding || encoding === 'buffer' || bufferClass().isEncoding(encoding);
    if (!isKnownEncoding) throw errors.unknownEncoding(encoding);
    encoding ||= this.defaultEncoding;
    const isText = typeof chunk === 'string';
    if (this.objectMode || (isText && !this.decodeStrings)) return { chunk, encoding, callback };
    const bytes = isText ? bufferClass().from(chunk, encoding) : asBuffer(chunk);
    if (!bytes) throw errors.badChunk(chunk);
    return { chunk: bytes, encoding: 'buffer', callback };
  }

  /** @type {(error: Error, callback?: Callback) => Error} */
  #reject(error, callback) {
    tick(() => callback?.(error), callback);
    this.life.fail(error, true);
    return error;
  }

  #checkRoom() {
    const hasRoom = this.length < this.highWaterMark;
    if (!hasRoom) this.owesDrain = true;
    return hasRoom;
  }

  /** Hands queued writes to the sink until it is busy. */
  flush() {
    if (!this.#sinkIsFree || this.isFlushing || this.life.destroyed) return;
    this.isFlushing = true;
    if (this.queue.size > 1 && this.stream._writev) this.#sendAll();
    else while (this.queue.size > 0 && !this.job) this.#sendOne(this.queue.shift());
    this.isFlushing = false;
  }

  /** @param {Write} write */
  #sendOne({ chunk, encoding, callback }) {
    this.#runJob(this.sizeOf(chunk), callback, () => this.stream._write(chunk, encoding, this.onAnswer));
  }

  #sendAll() {
    const writes = this.queue.takeAll();
    Object.assign(writes, { allBuffers: writes.every(({ encoding }) => encoding === 'buffer') });
    const callbacks = writes.flatMap(({ callback }) => callback ?? []);
    /** @type {Callback} */
    const tellAll = (error) => {
      for (const callback of callbacks) callback(error);
    };
    // The writes become one job, which leaves one receipt.
    this.receipts.outstanding -= writes.length - 1;
    const callSink = () => this.stream._writev(writes, this.onAnswer);
    this.#runJob(this.length, callbacks.length > 0 ? tellAll : undefined, callSink);
    // Node loses a write that is made from within `_writev`, though it still counts its length.
    this.queue.takeAll();
  }

  /** @type {(size: number, callback: Callback | undefined, callSink: () => void) => void} */
  #runJob(size, callback, callSink) {
    const job = { size, callback, sinkHasReturned: false };
    this.job = job;
    this.latestJob = job;
    if (this.life.destroyed) this.onAnswer(errors.destroyed('write'));
    else callSink();
    job.sinkHasReturned = true;
  }

  /**
   * The callback that the sink is given. An answer from within the sink's call reaches the writer only from a tick.
   * @type {Callback}
   */
  onAnswer = (error) => {
    const { job } = this;
    if (!job) {
      this.life.fail(errors.calledTwice());
      return;
    }
    this.job = undefined;
    this.length -= job.size;
    if (error) this.#jobFailed(job, error);
    else this.#jobSucceeded(job);
  };

  /** @param {Job} job */
  #jobSucceeded({ callback, sinkHasReturned }) {
    const { receipts } = this;
    this.flush();
    if (sinkHasReturned) {
      receipts.deliver({ callback, count: 1 });
    } else if (callback || !rules.writesSettleAtOnce) {
      receipts.post(callback);
    } else if (!receipts.isInTransit && (this.objectMode || this.#isDrained)) {
      receipts.postBlank();
    } else {
      receipts.close();
      this.ending.advance('later');
    }
  }

  /** @type {(job: Job, error: unknown) => void} */
  #jobFailed({ callback, sinkHasReturned }, error) {
    this.life.noteError(error);
    const report = () => {
      this.receipts.close();
      callback?.(error);
      this.#abandon();
      this.life.fail(error);
    };
    if (sinkHasReturned) report();
    else tick(report, callback);
  }

  get #isDrained() {
    return this.owesDrain && this.length === 0;
  }

  /**
   * Writers hear of `drain` before their callbacks, and of the stream's end after them.
   * @param {() => void} tellCallers
   */
  #aroundReceipt(tellCallers) {
    if (this.#isDrained && this.awaitsDrain) {
      this.owesDrain = false;
      this.stream.emit('drain');
    }
    tellCallers();
    if (this.life.destroyed) this.#abandon();
    else this.ending.advance(rules.writesSettleAtOnce ? 'later' : 'now');
  }

  /** `writableNeedDrain`: a stream that is ending or destroyed emits no `drain`. */
  get awaitsDrain() {
    return this.owesDrain && !this.ending.hasBegun && !this.life.destroyed;
  }

  /** Called as the stream is destroyed. */
  abandonLater() {
    const hasWaiters = this.#hasBacklog || this.ending.callbacks.length > 0;
    if (hasWaiters && !this.life.destroyed) tick(() => this.#abandon());
  }

  /** Fails every write and `end` that still waits. The sink's answer does that if it has a job. */
  #abandon() {
    if (this.job) return;
    while (this.queue.size > 0) {
      const { chunk, callback } = this.queue.shift();
      this.length -= this.sizeOf(chunk);
      callback?.(this.life.errored ?? errors.destroyed('write'));
    }
    this.ending.failCallbacks(() => this.life.errored ?? errors.destroyed('end'));
  }
}

module.exports = { WriteSide };
