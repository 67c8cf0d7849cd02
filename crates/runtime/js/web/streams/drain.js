// The inside of a `WritableStream`: its backlog, and the one write, close or abort that its sink is busy with.
'use strict';

const { Deferred, ignore, invalidState, nothingToDo, started, when } = require('./common.js');

/** @typedef {InstanceType<typeof Deferred>} Outcome */
/**
 * @typedef {object} Sink
 * @property {() => unknown} [start]
 * @property {(chunk: any) => Promise<unknown>} [write]
 * @property {() => Promise<unknown>} [close]
 * @property {(reason: unknown) => Promise<unknown>} [abort]
 */

class Drain {
  /** It is `erroring` from a failure until the sink is free. @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable';
  /** @type {unknown} */
  error;
  /** @type {WriteLock | undefined} */
  lock;
  /** The outcome of a close that has been asked for and has not settled. @type {Outcome | undefined} */
  closing;
  /** Told when it closes or fails. @type {((error?: { reason: unknown }) => void)[]} */
  watchers = [];
  #isBusy = true;
  /** The outcomes of the writes that the sink has yet to be given. @type {Outcome[]} */
  #writes = [];
  /** @type {{ outcome: Outcome, reason: unknown, reachesSink: boolean } | undefined} */
  #abort;
  /** @type {any} */
  #aborter;
  /** @type {Sink} */
  #sink = {};

  /** @param {InstanceType<typeof import('./common.js').Backlog>} backlog */
  constructor(backlog) {
    this.backlog = backlog;
    this.isFull = backlog.room <= 0;
  }

  get signal() {
    return this.#abortController.signal;
  }

  get #abortController() {
    return (this.#aborter ??= new (require('../abort.js').AbortController)());
  }

  get isOver() {
    return this.state === 'closed' || this.state === 'errored';
  }

  get desiredSize() {
    if (this.state === 'closed') return 0;
    return this.state === 'writable' ? this.backlog.room : null;
  }

  /** @param {Sink} sink */
  begin(sink) {
    this.#sink = sink;
    this.#awaitSink(started(sink.start?.()), ignore, ignore);
    return this;
  }

  /** @param {unknown} chunk */
  write(chunk) {
    let size = 1;
    try {
      size = this.backlog.measure(chunk);
    } catch (error) {
      this.fail(error);
    }
    if (this.state === 'errored') return Promise.reject(this.error);
    if (this.closing || this.state === 'closed') return Promise.reject(invalidState('WritableStream is closed'));
    if (this.state === 'erroring') return Promise.reject(this.error);
    const outcome = new Deferred();
    this.#writes.push(outcome);
    this.backlog.add(chunk, size);
    this.#updatePressure();
    this.#advance();
    return outcome.promise;
  }

  close() {
    if (this.isOver) return Promise.reject(invalidState('WritableStream is closed'));
    const { promise } = (this.closing = new Deferred());
    if (this.state === 'writable') this.lock?.ready.resolve();
    this.#advance();
    return promise;
  }

  /** @param {unknown} reason */
  abort(reason) {
    if (!this.isOver) this.#abortController.abort(reason);
    if (this.isOver) return Promise.resolve();
    const { outcome } = (this.#abort ??= { outcome: new Deferred(), reason, reachesSink: this.state === 'writable' });
    this.fail(reason);
    return outcome.promise;
  }

  /** @param {unknown} reason */
  fail(reason) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.error = reason;
    if (this.lock) this.lock.ready = this.lock.ready.spoil(reason);
    this.#advance();
  }

  #updatePressure() {
    const isFull = this.backlog.room <= 0;
    if (this.closing || this.state !== 'writable' || isFull === this.isFull) return;
    this.isFull = isFull;
    if (this.lock && isFull) this.lock.ready = new Deferred();
    else this.lock?.ready.resolve();
  }

  /** Gives a free sink its next piece of work. */
  #advance() {
    if (this.#isBusy || this.isOver) return;
    if (this.state === 'erroring') this.#giveUp();
    else if (this.#writes.length > 0) this.#writeNext();
    else if (this.closing) this.#closeSink(this.closing);
  }

  /** @type {(work: Promise<unknown>, done: () => void, failed: (reason: unknown) => void) => void} */
  #awaitSink(work, done, failed) {
    const succeed = () => {
      done();
      this.#isBusy = false;
      this.#advance();
    };
    when(work, succeed, (reason) => {
      failed(reason);
      this.#isBusy = false;
      this.fail(reason);
      this.#advance();
    });
  }

  #writeNext() {
    const outcome = /** @type {Outcome} */ (this.#writes.shift());
    const done = () => {
      outcome.resolve();
      this.backlog.take();
      this.#updatePressure();
    };
    this.#isBusy = true;
    this.#awaitSink((this.#sink.write ?? nothingToDo)(this.backlog.items[0].chunk), done, (error) =>
      outcome.reject(error),
    );
  }

  /** A close that the sink has begun wins over a failure or an abort that comes later. @param {Outcome} outcome */
  #closeSink(outcome) {
    /** @param {(outcome: Outcome) => void} settle */
    const settleAll = (settle) => {
      settle(outcome);
      if (this.#abort) settle(this.#abort.outcome);
      this.closing = this.#abort = undefined;
    };
    const done = () => {
      settleAll((it) => it.resolve());
      this.state = 'closed';
      this.lock?.closed.resolve();
      for (const watcher of this.watchers.splice(0)) watcher();
    };
    this.#isBusy = true;
    this.#awaitSink((this.#sink.close ?? nothingToDo)(), done, (error) => settleAll((it) => it.reject(error)));
  }

  #giveUp() {
    const [abort, { error }] = [this.#abort, this];
    this.state = 'errored';
    this.#abort = undefined;
    this.backlog.clear();
    for (const outcome of this.#writes.splice(0)) outcome.reject(error);
    const announce = () => {
      this.closing?.reject(error);
      this.closing = undefined;
      this.lock?.closed.spoil(error);
      for (const watcher of this.watchers.splice(0)) watcher({ reason: error });
    };
    if (!abort?.reachesSink) {
      abort?.outcome.reject(error);
      return announce();
    }
    const answer = (this.#sink.abort ?? nothingToDo)(abort.reason);
    when(
      answer,
      () => abort.outcome.resolve(),
      (reason) => abort.outcome.reject(reason),
    );
    return void when(answer, announce, announce);
  }
}

/** The sole right to write to a drain, which a writer or a pipe holds. */
class WriteLock {
  ready = new Deferred();
  closed = new Deferred();
  /** Undefined once it is released. @type {Drain | undefined} */
  drain;

  /** @param {Drain} drain */
  constructor(drain) {
    if (drain.lock) throw invalidState('WritableStream is locked');
    this.drain = drain;
    drain.lock = this;
    const { state, error } = drain;
    if (state === 'erroring' || state === 'errored') this.ready.spoil(error);
    else if (!drain.isFull || drain.closing || state === 'closed') this.ready.resolve();
    if (state === 'closed') this.closed.resolve();
    if (state === 'errored') this.closed.spoil(error);
  }

  release() {
    if (!this.drain) return;
    const error = invalidState('Writer has been released');
    this.ready = this.ready.spoil(error);
    this.closed = this.closed.spoil(error);
    this.drain = this.drain.lock = undefined;
  }
}

module.exports = { Drain, WriteLock };
