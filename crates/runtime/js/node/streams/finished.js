// `finished`: tells once that a stream has ended, failed or closed early. Abort signals and disposal build on it.
'use strict';

const { AbortError, checkObject, checkSignal, checkType, invalidArgType } = require('../../web/errors.js');
const { Subscriptions } = require('./base.js');
const { errors, tick } = require('./common.js');
const { lifeOf } = require('./life.js');
const status = require('./status.js');

/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {{ readable?: boolean, writable?: boolean, error?: boolean, signal?: any, cleanup?: boolean }} Options */

class Watch {
  #links = new Subscriptions();
  /** @type {Callback | undefined} */
  #callback;
  #forgetSignal = () => {};

  /**
   * @param {any} stream
   * @param {Options} options
   * @param {Callback} callback
   */
  constructor(stream, options, callback) {
    this.stream = stream;
    this.#callback = callback;
    const [reads, writes] = [status.hasReadSide(stream), status.hasWriteSide(stream)];
    this.watchesReads = options.readable ?? reads;
    this.watchesWrites = options.writable ?? writes;
    this.readOut = status.isReadOut(stream);
    this.writtenOut = status.isWrittenOut(stream);
    /** The verdict can wait for `close`. */
    this.awaitsClose = status.promisesClose(stream) && reads === this.watchesReads && writes === this.watchesWrites;
  }

  /** @param {Options} options */
  start({ error, signal }) {
    const closed = this.stream.closed === true;
    const over = closed || this.#isOver();
    const verdict = () => (closed ? this.#closeError() : this.#ownError());
    const abort = () => this.#abort(signal);
    if (rules.finishedDecidesAtOnce && (over || signal?.aborted)) {
      if (over && error !== false) this.#links.add(this.stream, 'error', () => {});
      const result = over ? verdict() : errors.aborted(signal);
      return tick(() => this.#report(result), this.#callback);
    }
    this.#listen(error !== false);
    if (over) tick(() => this.#report(verdict()), this.#callback);
    if (!signal || closed) return;
    if (signal.aborted) return tick(abort, this.#callback);
    this.#forgetSignal = onAbort(signal, abort);
  }

  stop() {
    this.#callback = undefined;
    this.#links.clear();
  }

  /** Whether no event is left to wait for. */
  #isOver() {
    const { stream, awaitsClose } = this;
    if (lifeOf(stream)?.errorEmitted) return !awaitsClose;
    const [readable, writable] = [status.isReadable(stream), status.isWritable(stream)];
    const settled = !rules.finishedAwaitsWriteCallbacks || !stream._writableState?.unsettled;
    return Boolean(
      (!this.watchesReads && (!awaitsClose || readable) && (this.writtenOut || writable === false) && settled) ||
      (!this.watchesWrites && (!awaitsClose || writable) && (this.readOut || readable === false)) ||
      (stream._readableState && stream.req && stream.aborted),
    );
  }

  /** @param {boolean} hearsErrors */
  #listen(hearsErrors) {
    const { stream } = this;
    /** @type {(event: string, listener: Callback) => void} */
    const on = (event, listener) => this.#links.add(stream, event, listener);
    const onClose = () => this.#report(this.#closeError());
    const onFinish = () => {
      this.writtenOut = true;
      this.#sideDone(this.watchesReads, stream.readable, this.readOut);
    };
    if (status.isClientRequest(stream)) {
      if (!this.awaitsClose) on('abort', onClose);
    } else if (this.watchesWrites && !stream._writableState) {
      for (const event of ['end', 'close']) on(event, () => stream.writable || onFinish());
    }
    if (!this.awaitsClose && typeof stream.aborted === 'boolean') on('aborted', onClose);
    on('end', () => {
      this.readOut = true;
      this.#sideDone(this.watchesWrites, stream.writable, this.writtenOut);
    });
    on('finish', onFinish);
    if (hearsErrors) on('error', (error) => this.#report(error));
    on('close', onClose);
  }

  /** @type {(otherWatched: boolean, otherOpen: boolean, otherDone: boolean) => void} */
  #sideDone(otherWatched, otherOpen, otherDone) {
    if (this.stream.destroyed) this.awaitsClose = false;
    if (this.awaitsClose && (otherWatched || !otherOpen)) return;
    if (!otherWatched || otherDone) this.#report();
  }

  #ownError() {
    const error = lifeOf(this.stream)?.errored;
    return error === true ? undefined : error;
  }

  #closeError() {
    const { stream } = this;
    const isSource = status.hasReadSide(stream) && status.hasMethods(stream, 'pause', 'resume');
    const unread = this.watchesReads && isSource && !this.readOut && !status.isReadOut(stream);
    const unwritten = this.watchesWrites && !this.writtenOut && !status.isWrittenOut(stream);
    return this.#ownError() ?? (unread || unwritten ? errors.closedEarly() : undefined);
  }

  /** @param {any} signal */
  #abort(signal) {
    this.#links.clear();
    this.#report(errors.aborted(signal));
  }

  /** @param {unknown} [error] */
  #report(error) {
    const callback = this.#callback;
    this.#callback = undefined;
    this.#forgetSignal();
    callback?.apply(this.stream, error ? [error] : []);
  }
}

/**
 * @param {any} signal
 * @param {() => void} listener
 * @returns {() => void} Removes the listener.
 */
function onAbort(signal, listener) {
  signal.addEventListener('abort', listener, { once: true });
  return () => signal.removeEventListener('abort', listener);
}

/**
 * @param {any} stream
 * @param {any[]} rest Options, if there are any, and the callback.
 * @returns {() => void} Stops watching.
 */
function finished(stream, ...rest) {
  const options = (rest.length > 1 ? rest.shift() : undefined) ?? {};
  checkObject(options, 'options');
  checkType(rest[0], 'function', 'callback');
  checkSignal(options.signal, 'options.signal');
  if (!status.isStream(stream)) throw errors.notStream(stream);
  const watch = new Watch(stream, options, rest[0]);
  watch.start(options);
  return () => watch.stop();
}

/** @type {(stream: any, options?: Options) => Promise<void>} */
function whenFinished(stream, options) {
  if (options?.cleanup) checkType(options.cleanup, 'boolean', 'cleanup');
  return new Promise((resolve, reject) => {
    const stop = finished(stream, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
}

/** @type {(signal: any, stream: any) => any} */
function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || !('aborted' in signal)) {
    throw invalidArgType('signal', 'an instance of AbortSignal', signal);
  }
  if (!status.isStream(stream)) throw errors.notStream(stream);
  const abort = () => stream.destroy(errors.aborted(signal));
  if (signal.aborted) abort();
  else finished(stream, onAbort(signal, abort));
  return stream;
}

/**
 * What `await using` does to a stream.
 * @param {any} stream
 */
async function dispose(stream) {
  const complete = stream._readableState ? stream.readableEnded : stream.writableFinished;
  const cause = stream.destroyed || complete ? null : new AbortError();
  if (!stream.destroyed) stream.destroy(cause);
  await new Promise((resolve, reject) => {
    finished(stream, (/** @type {unknown} */ error) => (error && error !== cause ? reject(error) : resolve(null)));
  });
}

module.exports = { addAbortSignal, dispose, finished, onAbort, whenFinished };
