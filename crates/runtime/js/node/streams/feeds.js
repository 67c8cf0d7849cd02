// Feeds: what fills a readable stream from an iterable, or from an emitter of `data`.
'use strict';

const { invalidArgType } = require('../../web/errors.js');
const { combineErrors, errors, tick } = require('./common.js');
const { lifeOf } = require('./life.js');

/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {{ method: 'throw' | 'return', args: unknown[] }} Farewell */

class IteratorFeed {
  #isPulling = false;
  #isAsync;
  #iterator;

  /** @param {any} iterable */
  constructor(iterable) {
    this.#isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
    const open = iterable?.[this.#isAsync ? Symbol.asyncIterator : Symbol.iterator];
    if (!open) throw invalidArgType('iterable', 'an instance of Iterable', iterable);
    this.#iterator = open.call(iterable);
  }

  /** @param {any} stream */
  attach(stream) {
    stream._read = () => {
      if (!this.#isPulling) this.#pull(stream);
    };
    const ownDestroy = rules.fromKeepsDestroyOption ? stream._destroy : Object.getPrototypeOf(stream)._destroy;
    /** @type {(cause: unknown, done: Callback) => void} */
    stream._destroy = (cause, done) => {
      ownDestroy.call(stream, cause, (/** @type {unknown} */ replacement) => this.#close(replacement || cause, done));
    };
  }

  /** @param {any} stream */
  async #pull(stream) {
    this.#isPulling = true;
    try {
      while (this.#isPulling) {
        const { done, value } = this.#isAsync ? await this.#iterator.next() : this.#iterator.next();
        if (done) {
          stream.push(null);
          return;
        }
        const chunk = !this.#isAsync && typeof value?.then === 'function' ? await value : value;
        if (chunk === null) throw errors.nullChunk();
        this.#isPulling = stream.push(chunk);
      }
    } catch (error) {
      stream.destroy(error);
    }
  }

  /** @type {(error: unknown, done: Callback) => void} */
  #close(error, done) {
    /** @type {Farewell[]} */
    const farewells = [{ method: 'return', args: [] }];
    if (error !== null && error !== undefined) farewells.unshift({ method: 'throw', args: [error] });
    const withThrown = (/** @type {unknown} */ thrown) =>
      rules.fromKeepsDestroyOption ? combineErrors(error, thrown) : thrown || error;
    this.#tryUntilDone(farewells).then(
      () => tick(() => done(error)),
      (thrown) => tick(() => done(withThrown(thrown))),
    );
  }

  /**
   * An iterator need not have either method, and a generator may catch what is thrown into it and go on.
   * @param {Farewell[]} farewells
   */
  async #tryUntilDone(farewells) {
    for (const { method, args } of farewells) {
      if (typeof this.#iterator[method] !== 'function') continue;
      const { done, value } = await this.#iterator[method](...args);
      await value;
      if (done) return;
    }
  }
}

/** Passes on the events of an old-style stream, and pauses it while the readable stream is full. */
class EmitterFeed {
  #isHeldBack = false;
  #emitter;

  /** @param {any} emitter */
  constructor(emitter) {
    this.#emitter = emitter;
  }

  /** @param {any} stream */
  attach(stream) {
    /** @type {Record<string, (detail: unknown) => void>} */
    const reactions = {
      data: (chunk) => {
        if (!stream.push(chunk)) this.#holdBack();
      },
      end: () => stream.push(null),
      error: (error) => lifeOf(stream).fail(error),
      close: () => stream.destroy(),
      destroy: () => stream.destroy(),
    };
    for (const [event, react] of Object.entries(reactions)) this.#emitter.on(event, react);
    stream._read = () => this.#release();
    this.#lendMethods(stream);
  }

  #holdBack() {
    this.#isHeldBack = Boolean(this.#emitter.pause);
    this.#emitter.pause?.();
  }

  #release() {
    if (!this.#isHeldBack) return;
    this.#isHeldBack = false;
    this.#emitter.resume?.();
  }

  /** @param {Record<string, unknown>} stream */
  #lendMethods(stream) {
    for (const [key, member] of Object.entries(this.#emitter)) {
      if (typeof member === 'function' && stream[key] === undefined) stream[key] = member.bind(this.#emitter);
    }
  }
}

module.exports = { EmitterFeed, IteratorFeed };
