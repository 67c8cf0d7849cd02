// The bytes of a body as they arrive, and a light `ReadableStream` that reads them.
'use strict';

const { codedError } = require('../errors.js');
const { platform } = require('../../language/platform.js');
const { asStandardStream } = require('../interface.js');
const { afterHops, nameAndPrint } = require('./shared.js');

/** A body's chunks so far. Clones share one, and each reads it from the start. */
class Content {
  /** @type {Uint8Array[]} */
  chunks = [];
  ended = false;
  /** @type {{ reason: unknown } | undefined} */
  failure;
  /** The transfer that brings it, if it comes from the network. @type {{ cancel(): void, resume(): void } | undefined} */
  source;
  /** How many chunks its most eager reader has asked for. */
  #asked = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Uint8Array} [whole] Without it, the chunks come from the network. */
  constructor(whole) {
    this.networked = whole === undefined;
    if (whole) this.push(whole);
    this.ended = !this.networked;
  }

  get isWanted() {
    return this.#asked > 0;
  }

  /** Whether so much is waiting to be read that the source should pause. */
  get isFull() {
    const waiting = this.chunks.slice(this.#asked + rules.fetchChunksReadAhead);
    return waiting.reduce((length, chunk) => length + chunk.length, 0) >= rules.defaultHighWaterMark;
  }

  /** @param {number} count How many chunks a reader wants, from the start. */
  ask(count) {
    this.#asked = Math.max(this.#asked, count);
    this.source?.resume();
  }

  /** @param {Uint8Array} bytes */
  push(bytes) {
    if (bytes.length > 0) this.chunks.push(new Uint8Array(bytes));
    this.#notify();
  }

  end() {
    this.ended = true;
    this.#notify();
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.failure ??= { reason };
    this.#notify();
  }

  /** @type {(isReady: () => boolean, run: () => void) => void} */
  when(isReady, run) {
    if (this.ended || this.failure || isReady()) run();
    else this.#waiting.push(() => this.when(isReady, run));
  }

  #notify() {
    for (const check of this.#waiting.splice(0)) check();
  }
}

/** @param {string} message */
const invalidState = (message) => codedError(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

/** One reading of a `Content`. */
class Cursor {
  locked = false;
  disturbed = false;
  closed = false;
  shared = false;
  #next = 0;
  #flowing = false;
  /** @type {Promise<void> | undefined} */
  #closing;
  #onClose = () => {};

  /** @param {Content} content */
  constructor(content) {
    this.content = content;
    this.stream = new BodyStream(this);
  }

  /**
   * Settles with what `take` gives once `count` chunks or the end have come. Node starts a response's flow from a tick.
   * @template T
   * @param {number} count
   * @param {() => T} take
   * @param {number} hops
   * @returns {Promise<T>}
   */
  #settle(count, take, hops) {
    const { content } = this;
    this.disturbed = true;
    return new Promise((resolve, reject) => {
      const finish = () => {
        try {
          if (content.failure) throw content.failure.reason;
          resolve(take());
        } catch (error) {
          reject(error);
        }
      };
      const isReady = () => this.closed || content.chunks.length >= count;
      const wait = () => {
        content.ask(count);
        content.when(isReady, () => afterHops(hops, finish));
      };
      if (this.#flowing || !content.networked) return wait();
      this.#flowing = true;
      afterHops(2, () => platform.soon('fetch', wait));
    });
  }

  read() {
    const { chunks } = this.content;
    const index = this.#next++;
    const take = () => {
      const value = this.closed ? undefined : chunks[index];
      if (!value) this.abandon();
      return { value, done: !value };
    };
    return this.#settle(index + 1, take, 1);
  }

  /**
   * @template T
   * @param {(chunks: Uint8Array[]) => T} convert
   */
  readAll(convert) {
    this.locked = true;
    const take = () => {
      this.closed = true;
      return convert(this.content.chunks);
    };
    return this.#settle(Infinity, take, rules.bodyReadHops);
  }

  /** Settles once a read has met the end, or the content has failed. */
  whenClosed() {
    const { content } = this;
    return (this.#closing ??= new Promise((resolve, reject) => {
      this.#onClose = () => resolve(undefined);
      if (this.closed) this.#onClose();
      content.when(
        () => false,
        () => content.failure && reject(content.failure.reason),
      );
    }));
  }

  /** Ends this reading where it is. */
  abandon() {
    this.disturbed = true;
    this.closed = true;
    this.#onClose();
  }

  async cancel() {
    const { failure, source } = this.content;
    if (failure && !this.closed) throw failure.reason;
    this.abandon();
    if (!this.shared) source?.cancel();
  }

  lock() {
    if (this.locked) throw invalidState('ReadableStream is locked');
    this.locked = true;
  }
}

/** @type {(stream: BodyStream) => Cursor} */
let cursorOf;

class BodyStream {
  #cursor;
  /** The whole stream that it has become, which then answers for it. @type {any} */
  #standard;

  static {
    cursorOf = (stream) => stream.#cursor;
  }

  /** @param {Cursor} cursor */
  constructor(cursor) {
    this.#cursor = cursor;
  }

  get locked() {
    return this.#standard ? this.#standard.locked : this.#cursor.locked;
  }

  [asStandardStream]() {
    return this.#asStandard();
  }

  #asStandard() {
    if (!this.#standard) this.#cursor.lock();
    return (this.#standard ??= require('./streamed.js').streamFromCursor(this.#cursor));
  }

  /** @param {unknown[]} args */
  pipeThrough(...args) {
    return this.#asStandard().pipeThrough(...args);
  }

  /** @param {unknown[]} args */
  async pipeTo(...args) {
    await this.#asStandard().pipeTo(...args);
  }

  tee() {
    return this.#asStandard().tee();
  }

  cancel() {
    if (this.#standard) return this.#standard.cancel();
    return this.locked ? Promise.reject(invalidState('ReadableStream is locked')) : this.#cursor.cancel();
  }

  /** @param {{ mode?: string }} [options] */
  getReader(options) {
    if (options?.mode || this.#standard) return this.#asStandard().getReader(options);
    const cursor = this.#cursor;
    cursor.lock();
    return {
      read: () => cursor.read(),
      cancel: () => cursor.cancel(),
      releaseLock: () => void (cursor.locked = false),
      get closed() {
        return cursor.whenClosed();
      },
    };
  }

  /** @param {{ preventCancel?: boolean }} [options] */
  values(options) {
    if (this.#standard) return this.#standard.values(options);
    const cursor = this.#cursor;
    cursor.lock();
    return {
      async next() {
        const result = await cursor.read();
        if (result.done) cursor.locked = false;
        return result;
      },
      /** @param {unknown} value */
      async return(value) {
        if (!options?.preventCancel) await cursor.cancel();
        cursor.locked = false;
        return { done: true, value };
      },
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }

  [Symbol.asyncIterator]() {
    return this.values();
  }
}

Object.defineProperty(BodyStream, 'name', { value: 'ReadableStream' });
nameAndPrint(BodyStream, (stream) => {
  const { locked, closed, content } = cursorOf(stream);
  const open = content.failure ? 'errored' : 'readable';
  return { locked, state: closed ? 'closed' : open, supportsBYOB: true };
});

module.exports = { BodyStream, Content, Cursor, cursorOf };
