// A stream's life from construction to `close`, which the two sides of a duplex stream share.
'use strict';

const { bufferClass, chooseHighWaterMark, combineErrors, errors, tick } = require('./common.js');
const { readSideOf, writeSideOf } = require('./state-view.js');

/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {Side} StreamSide */

class Life {
  constructed = true;
  destroyed = false;
  closed = false;
  errorEmitted = false;
  closeEmitted = false;
  /** @type {any} */
  errored = null;
  /**
   * A `destroy` that waits for `_construct` to answer.
   * @type {Callback | undefined}
   */
  #postponedTeardown;

  /**
   * @param {any} stream
   * @param {any} options
   */
  constructor(stream, options) {
    this.stream = stream;
    this.autoDestroy = options.autoDestroy !== false;
    this.emitClose = options.emitClose !== false;
  }

  get broken() {
    return this.destroyed || this.errored !== null;
  }

  /** Holds back reads and writes until the stream's `_construct`, if it has one, has answered. */
  construct() {
    if (typeof this.stream._construct !== 'function' || !this.constructed) return;
    this.constructed = false;
    /** @type {Callback} */
    const answer = (error) => tick(() => this.#afterConstruct(error));
    tick(() => {
      try {
        this.stream._construct(answer);
      } catch (error) {
        answer(error);
      }
    }, this.stream._construct);
  }

  /** @param {unknown} error */
  #afterConstruct(error) {
    if (this.constructed) return this.fail(error ?? errors.calledTwice());
    this.constructed = true;
    const start = () => {
      readSideOf(this.stream)?.start();
      writeSideOf(this.stream)?.start();
    };
    if (this.destroyed) this.#postponedTeardown?.(error);
    else if (error) this.fail(error, true);
    else if (rules.constructTakesExtraTick) tick(start);
    else start();
  }

  /** @param {unknown} error The first one is kept. */
  noteError(error) {
    if (error) this.errored ??= error;
  }

  /**
   * Reports an error, by destroying the stream unless `autoDestroy` is off.
   * @param {unknown} error
   * @param {boolean} [later] The caller is still inside the user's call, so the event waits for a tick.
   */
  fail(error, later = false) {
    if (this.destroyed) return;
    if (this.autoDestroy) return void this.stream.destroy(error);
    if (!error) return;
    this.noteError(error);
    if (later) tick(() => this.#emitError(error));
    else this.#emitError(error);
  }

  /** @type {(error: unknown, callback?: unknown) => void} */
  destroy(error, callback) {
    const done = typeof callback === 'function' ? /** @type {Callback} */ (callback) : undefined;
    if (this.destroyed) return done?.();
    this.noteError(error);
    this.destroyed = true;
    if (this.constructed) this.#tearDown(error, done);
    else this.#postponedTeardown = (other) => this.#tearDown(combineErrors(other, error), done);
  }

  /** @type {(cause: unknown, done?: Callback) => void} */
  #tearDown(cause, done) {
    let answered = false;
    /** @type {Callback} */
    const answer = (error) => {
      if (answered) return;
      answered = true;
      this.closed = true;
      this.noteError(error);
      done?.(error);
      tick(() => {
        if (error) this.#emitError(error);
        this.closeEmitted = true;
        if (this.emitClose) this.stream.emit('close');
      });
    };
    try {
      this.stream._destroy(cause || null, answer);
    } catch (error) {
      answer(error);
    }
  }

  /** @param {unknown} error */
  #emitError(error) {
    if (this.errorEmitted) return;
    this.errorEmitted = true;
    this.stream.emit('error', error);
  }

  /** Destroys the stream if every side that it has is done. */
  retire() {
    const sides = [readSideOf(this.stream), writeSideOf(this.stream)];
    if (this.autoDestroy && sides.every((side) => side === undefined || side.done)) this.stream.destroy();
  }
}

/** @type {(stream: any) => Life} */
const lifeOf = (stream) => (writeSideOf(stream) ?? readSideOf(stream))?.life;

/** What the two directions of a stream have alike. */
class Side {
  /** The side was turned off by an option or a setter. */
  disabled = false;

  /**
   * @param {any} stream
   * @param {any} options
   * @param {'readable' | 'writable'} [duplexSide]
   */
  constructor(stream, options, duplexSide) {
    this.stream = stream;
    this.life = lifeOf(stream) ?? new Life(stream, options);
    this.objectMode = Boolean(options.objectMode || (duplexSide && options[`${duplexSide}ObjectMode`]));
    this.highWaterMark = chooseHighWaterMark(options, this.objectMode, duplexSide && `${duplexSide}HighWaterMark`);
    /** @type {string} */
    this.defaultEncoding = options.defaultEncoding ?? 'utf8';
    if (rules.streamsCheckDefaultEncoding && this.defaultEncoding !== 'utf8') {
      if (!bufferClass().isEncoding(this.defaultEncoding)) throw errors.unknownEncoding(this.defaultEncoding);
    }
  }

  /** @param {any} chunk */
  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }
}

module.exports = { Side, lifeOf };
