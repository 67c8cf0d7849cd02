// `for await` over a readable stream.
'use strict';

const { combineErrors } = require('./common.js');
const { finished } = require('./finished.js');
const { destroy } = require('./kinds.js');

/** Reads a stream in paused mode on behalf of one iterator. */
class Cursor {
  over = false;
  /** @type {unknown} */
  error;
  #wake = () => {};
  #onReadable = () => this.#wake();

  /**
   * @param {any} stream
   * @param {boolean} destroyOnReturn
   */
  constructor(stream, destroyOnReturn) {
    this.stream = stream;
    this.destroyOnReturn = destroyOnReturn;
    stream.on('readable', this.#onReadable);
    this.stopWatching = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
      this.over = true;
      this.error = error && combineErrors(this.error, error);
      this.#wake();
    });
  }

  /** The next chunk, or null if there is none for now or for good. Throws the stream's error. */
  read() {
    const chunk = this.stream.destroyed ? null : this.stream.read();
    if (chunk === null && this.error) throw this.error;
    return chunk;
  }

  /** @returns {Promise<void>} */
  changed() {
    return new Promise((resolve) => (this.#wake = resolve));
  }

  /** @param {unknown} error */
  fail(error) {
    this.over = true;
    return (this.error = combineErrors(this.error, error));
  }

  close() {
    const { stream } = this;
    if ((this.error || this.destroyOnReturn) && (!this.over || stream._readableState.autoDestroy)) {
      destroy(stream);
    } else {
      stream.off('readable', this.#onReadable);
      this.stopWatching();
    }
  }
}

/** @param {() => Cursor} open */
async function* generate(open) {
  const cursor = open();
  try {
    for (let chunk = cursor.read(); chunk !== null || !cursor.over; chunk = cursor.read()) {
      if (chunk === null) await cursor.changed();
      else yield chunk;
    }
  } catch (error) {
    throw cursor.fail(error);
  } finally {
    cursor.close();
  }
}

/** @typedef {{ method: string, value: unknown, resolve: Function, reject: Function }} Call */

/**
 * The same iteration without a generator's microtasks: a buffered chunk gives a promise that is already resolved.
 * @param {() => Cursor} open
 */
function iterateDirectly(open) {
  /** @type {Call[]} */
  const calls = [];
  /** @type {Cursor | undefined} */
  let cursor;
  let closed = false;

  /** @type {(outcome: 'resolve' | 'reject', value: any) => void} */
  const answer = (outcome, value) => {
    calls.shift()?.[outcome](value);
    if (calls.length > 0) serve();
  };
  const close = () => {
    if (!closed) cursor?.close();
    closed = true;
  };
  const give = (/** @type {unknown} */ value) => answer('resolve', { done: false, value });
  const fail = (/** @type {unknown} */ thrown) => {
    const error = cursor && !closed ? cursor.fail(thrown) : thrown;
    close();
    answer('reject', error);
  };

  function serve() {
    const { method, value } = calls[0];
    if (method === 'throw') return fail(value);
    if (method === 'next' && !closed) {
      cursor ??= open();
      let chunk;
      try {
        chunk = cursor.read();
      } catch (error) {
        return fail(error);
      }
      if (typeof chunk?.then === 'function') return void chunk.then(give, fail);
      if (chunk !== null) return give(chunk);
      if (!cursor.over) return void cursor.changed().then(serve);
    }
    close();
    answer('resolve', { done: true, value: method === 'return' ? value : undefined });
  }

  const iterator = Object.create(Object.getPrototypeOf(Object.getPrototypeOf(generate.prototype)));
  for (const method of ['next', 'return', 'throw']) {
    iterator[method] = (/** @type {unknown} */ value) =>
      new Promise((resolve, reject) => {
        calls.push({ method, value, resolve, reject });
        if (calls.length === 1) serve();
      });
  }
  return iterator;
}

/** @type {(stream: object, destroyOnReturn: boolean) => AsyncGenerator<unknown>} */
function iterate(stream, destroyOnReturn) {
  const open = () => new Cursor(stream, destroyOnReturn);
  return Object.assign(rules.streamIteratorIsDirect ? iterateDirectly(open) : generate(open), { stream });
}

module.exports = { iterate };
