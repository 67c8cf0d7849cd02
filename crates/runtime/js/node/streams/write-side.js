// The writable side of a stream: its queue of writes, backpressure, and the way from `end` to `finish`.
'use strict';

const { refuseReads } = require('../../language/unmodelled.js');
const { Fifo, asBuffer, bufferClass, errors, plainError, tick } = require('./common.js');
const { Side } = require('./life.js');

/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {{ chunk: any, encoding: any, callback?: Callback }} Write */

/** The arguments that tell a callback of success. */
const SUCCESS = rules.writeCallbacksGetNull ? [null] : [];

class WriteSide extends Side {
  /** @type {InstanceType<typeof Fifo<Write>>} */
  queue = new Fifo();
  decodeStrings = true;
  corked = 0;
  needDrain = false;
  /** `end` has been called. */
  ending = false;
  /** `end` has returned. */
  ended = false;
  finished = false;
  /** Writes and closing steps that have not been acknowledged. `finish` waits for them. */
  unsettled = 0;

  /**
   * The write that the sink is working on.
   * @type {{ size: number, callback?: Callback } | undefined}
   */
  #current;
  /** The sink's method is on the stack, so its answer must not reach the user yet. */
  #insideSink = true;
  #flushing = false;
  #finalStarted = false;
  /**
   * Writes with the same callback that one queued tick will acknowledge together.
   * @type {{ count: number, callback?: Callback } | undefined}
   */
  #batch;
  #acknowledgementQueued = false;
  /** @type {Callback[]} */
  #endCallbacks = [];

  get done() {
    return this.finished || this.disabled;
  }

  get writing() {
    return this.#current !== undefined;
  }

  get bufferedRequestCount() {
    return this.queue.size;
  }

  getBuffer() {
    return this.queue.toArray();
  }

  get #hasBacklog() {
    return this.queue.size > 0 || this.#flushing;
  }

  start() {
    this.flush();
    this.#tryFinish(false);
  }

  /**
   * @param {any} chunk
   * @param {any} encoding
   * @param {Callback} [callback]
   * @returns {boolean | Error} Whether there is room for more, or why the write was turned down.
   */
  write(chunk, encoding, callback) {
    const write = this.#prepare(chunk, encoding, callback);
    if (this.ending || this.life.destroyed) {
      const error = this.ending
        ? plainError('ERR_STREAM_WRITE_AFTER_END', 'write after end')
        : errors.destroyed('write');
      tick(() => callback?.(error), callback);
      this.life.fail(error, true);
      return error;
    }
    this.unsettled++;
    this.length += this.sizeOf(write.chunk);
    let hasRoom = rules.writesSettleAtOnce || this.#checkRoom();
    if (this.writing || this.corked > 0 || this.life.errored || !this.life.constructed) this.queue.push(write);
    else this.#sendOne(write);
    if (rules.writesSettleAtOnce) hasRoom = this.length === 0 || this.#checkRoom();
    return hasRoom && !this.life.broken;
  }

  /** @type {(chunk: any, encoding: any, callback?: Callback) => Write} */
  #prepare(chunk, encoding, callback) {
    if (chunk === null) throw errors.nullChunk();
    if (this.objectMode && rules.objectWritesSkipEncoding) return { chunk, encoding, callback };
    if (encoding && encoding !== 'buffer' && !bufferClass().isEncoding(encoding))
      throw errors.unknownEncoding(encoding);
    encoding ||= this.defaultEncoding;
    const isText = typeof chunk === 'string';
    if (this.objectMode || (isText && !this.decodeStrings)) return { chunk, encoding, callback };
    const bytes = isText ? bufferClass().from(chunk, encoding) : asBuffer(chunk);
    if (!bytes) throw errors.badChunk(chunk);
    return { chunk: bytes, encoding: 'buffer', callback };
  }

  #checkRoom() {
    const hasRoom = this.length < this.highWaterMark;
    if (!hasRoom) this.needDrain = true;
    return hasRoom;
  }

  /** @param {Write} write */
  #sendOne({ chunk, encoding, callback }) {
    this.#send(this.sizeOf(chunk), callback, () => this.stream._write(chunk, encoding, this.#onAnswer));
  }

  #sendAll() {
    const writes = Object.assign(this.queue.takeAll(), { allBuffers: false });
    writes.allBuffers = writes.every(({ encoding }) => encoding === 'buffer');
    const callbacks = writes.flatMap(({ callback }) => callback ?? []);
    /** @type {Callback} */
    const tellAll = (error) => callbacks.forEach((callback) => callback(error));
    this.unsettled -= writes.length - 1;
    this.#send(this.length, callbacks.length > 0 ? tellAll : undefined, () =>
      this.stream._writev(writes, this.#onAnswer),
    );
  }

  /** @type {(size: number, callback: Callback | undefined, callSink: () => void) => void} */
  #send(size, callback, callSink) {
    this.#current = { size, callback };
    this.#insideSink = true;
    if (this.life.destroyed) this.#onAnswer(errors.destroyed('write'));
    else callSink();
    this.#insideSink = false;
  }

  /** Hands queued writes to the sink until it is busy. */
  flush() {
    if (this.writing || this.#flushing || this.corked > 0 || this.life.destroyed || !this.life.constructed) return;
    this.#flushing = true;
    if (this.queue.size > 1 && this.stream._writev) this.#sendAll();
    else while (this.queue.size > 0 && !this.writing) this.#sendOne(this.queue.shift());
    this.#flushing = false;
  }

  /** @type {Callback} */
  #onAnswer = (error) => {
    if (!this.#current) return this.life.fail(errors.calledTwice());
    const { size, callback } = this.#current;
    const immediate = this.#insideSink;
    this.#current = undefined;
    this.length -= size;
    if (!error) {
      this.flush();
      return immediate ? this.#acknowledgeLater(callback) : this.#acknowledge(1, callback);
    }
    this.life.noteError(error);
    const report = () => {
      this.unsettled--;
      callback?.(error);
      this.#abandon();
      this.life.fail(error);
    };
    if (immediate) tick(report, callback);
    else report();
  };

  /** @param {Callback} [callback] */
  #acknowledgeLater(callback) {
    if (!callback && rules.writesSettleAtOnce) {
      const owesTick = this.objectMode || (this.needDrain && this.length === 0);
      if (owesTick && !this.#acknowledgementQueued) {
        this.#acknowledgementQueued = true;
        tick(() => this.#acknowledge(1));
      } else {
        this.unsettled--;
        this.#tryFinish(true);
      }
    } else if (this.#batch && this.#batch.callback === callback) {
      this.#batch.count++;
    } else {
      const batch = (this.#batch = { count: 1, callback });
      this.#acknowledgementQueued = true;
      tick(() => {
        this.#batch = undefined;
        this.#acknowledge(batch.count, callback);
      }, callback);
    }
  }

  /** @type {(count: number, callback?: Callback) => void} */
  #acknowledge(count, callback) {
    this.#acknowledgementQueued = false;
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.destroyed) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (let told = 0; told < count; told++) {
      this.unsettled--;
      callback?.(...SUCCESS);
    }
    if (this.life.destroyed) this.#abandon();
    this.#tryFinish(rules.writesSettleAtOnce);
  }

  /** Called as the stream is destroyed. */
  abandonLater() {
    if (!this.life.destroyed && (this.#hasBacklog || this.#endCallbacks.length > 0)) tick(() => this.#abandon());
  }

  /** Fails every write and `end` that still waits. */
  #abandon() {
    if (this.writing) return;
    while (this.queue.size > 0) {
      const { chunk, callback } = this.queue.shift();
      this.length -= this.sizeOf(chunk);
      callback?.(this.life.errored ?? errors.destroyed('write'));
    }
    for (const callback of this.#endCallbacks.splice(0)) callback(this.life.errored ?? errors.destroyed('end'));
  }

  /** @type {(chunk: any, encoding: any, callback?: Callback) => void} */
  end(chunk, encoding, callback) {
    const outcome = chunk === null || chunk === undefined || this.write(chunk, encoding);
    if (this.corked > 0) {
      this.corked = 1;
      this.stream.uncork();
    }
    let error = outcome instanceof Error ? outcome : this.#beginEnding();
    if (!callback) return;
    if (rules.writeCallbacksGetNull) error ??= this.life.errored;
    if (error) tick(() => callback(error), callback);
    else this.#endCallbacks.push(callback);
  }

  /** @returns {Error | undefined} Why it is too late to end. */
  #beginEnding() {
    if (this.ending || this.life.errored) {
      if (this.finished)
        return plainError('ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished');
      return this.life.destroyed ? errors.destroyed('end') : undefined;
    }
    this.ending = true;
    this.#tryFinish(true);
    this.ended = true;
    return undefined;
  }

  get #mayFinish() {
    const idle = this.length === 0 && !this.writing && !this.#hasBacklog;
    return this.ending && !this.finished && idle && this.life.constructed && !this.life.broken;
  }

  /** @param {boolean} later */
  #tryFinish(later) {
    if (!this.#mayFinish) return;
    if (!this.#finalStarted) this.#runFinal();
    if (this.unsettled > 0) return;
    const finish = () => this.#mayFinish && this.#finish();
    if (later) this.#settleLater(finish);
    else finish();
  }

  /** @param {() => void} run */
  #settleLater(run) {
    this.unsettled++;
    tick(() => {
      this.unsettled--;
      run();
    });
  }

  #runFinal() {
    this.#finalStarted = true;
    if (typeof this.stream._final !== 'function') return void this.stream.emit('prefinish');
    let answered = false;
    /** @type {Callback} */
    const answer = (error) => {
      if (answered) return this.life.fail(error ?? errors.calledTwice());
      answered = true;
      this.unsettled--;
      if (error) {
        for (const callback of this.#endCallbacks.splice(0)) callback(error);
        this.life.fail(error, this.#insideSink);
      } else if (this.#mayFinish) {
        this.stream.emit('prefinish');
        this.#settleLater(() => this.#finish());
      }
    };
    this.unsettled++;
    this.#insideSink = true;
    try {
      this.stream._final(answer);
    } catch (error) {
      answer(error);
    }
    this.#insideSink = false;
  }

  #finish() {
    this.finished = true;
    for (const callback of this.#endCallbacks.splice(0)) callback(...SUCCESS);
    this.stream.emit('finish');
    this.life.retire();
  }
}

refuseReads(WriteSide.prototype, '_writableState', ['buffered', 'finalCalled', 'pendingcb', 'prefinished', 'sync']);

module.exports = { WriteSide };
