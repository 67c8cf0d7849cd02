// The bytes of a body as they arrive, and the small part of `ReadableStream` that reads them.
'use strict';

const { codedError } = require('../errors.js');
const loop = require('../../node/loop.js');
const { refuseCalls } = require('../../language/unmodelled.js');
const { afterHops, nameAndPrint } = require('./shared.js');

/** A body's chunks so far. Clones share one, and each reads it from the start. */
class Content {
  /** @type {Uint8Array[]} */
  chunks = [];
  ended = false;
  /** @type {{ reason: unknown } | undefined} */
  failure;
  /** Set while it comes from the network: closes the connection. @type {(() => void) | undefined} */
  cancel;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Uint8Array} [whole] Without it, the chunks come from the network. */
  constructor(whole) {
    this.networked = whole === undefined;
    if (whole) this.push(whole);
    this.ended = !this.networked;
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

  /** @param {Content} content */
  constructor(content) {
    this.content = content;
    this.stream = new BodyStream(this);
  }

  /**
   * Settles with what `take` gives once `isReady`. Node starts a response's flow from a tick.
   * @template T
   * @param {() => boolean} isReady
   * @param {() => T} take
   * @param {number} hops
   * @returns {Promise<T>}
   */
  #settle(isReady, take, hops) {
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
      const wait = () => content.when(isReady, () => afterHops(hops, finish));
      if (this.#flowing || !content.networked) return wait();
      this.#flowing = true;
      afterHops(2, () => loop.tick('fetch', wait));
    });
  }

  read() {
    const { chunks } = this.content;
    const index = this.#next++;
    const take = () => {
      const value = this.closed ? undefined : chunks[index];
      if (!value) this.closed = true;
      return { value, done: !value };
    };
    return this.#settle(() => this.closed || index < chunks.length, take, 1);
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
    return this.#settle(() => false, take, rules.bodyReadHops);
  }

  async cancel() {
    this.disturbed = this.closed = true;
    if (!this.shared) this.content.cancel?.();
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

  static {
    cursorOf = (stream) => stream.#cursor;
  }

  /** @param {Cursor} cursor */
  constructor(cursor) {
    this.#cursor = cursor;
  }

  get locked() {
    return this.#cursor.locked;
  }

  cancel() {
    return this.locked ? Promise.reject(invalidState('ReadableStream is locked')) : this.#cursor.cancel();
  }

  /** @param {{ mode?: string }} [options] */
  getReader(options) {
    if (options?.mode) require('../../language/unmodelled.js').refuse('a BYOB reader');
    const cursor = this.#cursor;
    cursor.lock();
    const reader = {
      read: () => cursor.read(),
      cancel: () => cursor.cancel(),
      releaseLock: () => void (cursor.locked = false),
    };
    require('../../language/unmodelled.js').refuseReads(reader, 'reader', ['closed']);
    return reader;
  }

  /** @param {{ preventCancel?: boolean }} [options] */
  values(options) {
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
refuseCalls(BodyStream.prototype, 'ReadableStream.prototype', ['pipeThrough', 'pipeTo', 'tee']);
nameAndPrint(BodyStream, (stream) => {
  const { locked, closed, content } = cursorOf(stream);
  const open = content.failure ? 'errored' : 'readable';
  return { locked, state: closed ? 'closed' : open, supportsBYOB: true };
});

module.exports = { BodyStream, Content, Cursor, cursorOf };
