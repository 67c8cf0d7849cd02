// The inside of a `ReadableStream`: its backlog, the reads that wait, and when its source is asked for more.
'use strict';

const { Deferred, ignore, invalidState, nothingToDo, started, when } = require('./common.js');

/**
 * @typedef {object} Read
 * @property {(chunk: any) => void} chunk
 * @property {(rest?: any) => void} end
 * @property {(reason: unknown) => void} fail
 */
/** @typedef {{ start?(): unknown, pull?(): Promise<unknown>, cancel?(reason: unknown): Promise<unknown> }} Source */

class Supply {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  /** @type {unknown} */
  error;
  disturbed = false;
  /** Whether the source has said that no more will come. */
  isEnding = false;
  /** @type {Read[]} */
  reads = [];
  /** @type {ReadLock | undefined} */
  lock;
  /** Told when it closes or fails. @type {((error?: { reason: unknown }) => void)[]} */
  watchers = [];
  /** `stale` is a pull during which more was wanted. @type {'starting' | 'idle' | 'pulling' | 'stale'} */
  #activity = 'starting';
  /** @type {Source} */
  #source = {};

  /** @param {InstanceType<typeof import('./common.js').Backlog>} backlog */
  constructor(backlog) {
    this.backlog = backlog;
  }

  get isOpen() {
    return this.state === 'readable' && !this.isEnding;
  }

  get desiredSize() {
    if (this.state === 'errored') return null;
    return this.state === 'closed' ? 0 : this.backlog.room;
  }

  get wantsMore() {
    return this.isOpen && this.#activity !== 'starting' && (this.reads.length > 0 || this.backlog.room > 0);
  }

  /** @param {Source} source */
  begin(source) {
    this.#source = source;
    this.#goOnAfter(started(source.start?.()));
    return this;
  }

  /** @param {Promise<unknown>} work A start or a pull. */
  #goOnAfter(work) {
    const goOn = () => {
      const isOwed = this.#activity !== 'pulling';
      this.#activity = 'idle';
      if (isOwed) this.refill();
    };
    when(work, goOn, (reason) => this.fail(reason));
  }

  refill() {
    if (!this.wantsMore) return;
    if (this.#activity !== 'idle') return void (this.#activity = 'stale');
    this.#activity = 'pulling';
    this.#goOnAfter((this.#source.pull ?? nothingToDo)());
  }

  /** @param {any} chunk */
  push(chunk) {
    if (!this.isOpen) return;
    try {
      if (this.reads.length > 0) this.reads.shift()?.chunk(chunk);
      else this.backlog.add(chunk, this.backlog.measure(chunk));
    } catch (error) {
      this.fail(error);
      throw error;
    }
    this.refill();
  }

  end() {
    if (!this.isOpen) return;
    this.isEnding = true;
    if (this.backlog.items.length === 0) this.close();
  }

  close() {
    this.state = 'closed';
    this.lock?.closed.resolve();
    this.endReads();
    for (const watcher of this.watchers.splice(0)) watcher();
  }

  endReads() {
    for (const read of this.reads.splice(0)) read.end();
  }

  /** @param {unknown} reason */
  fail(reason) {
    if (this.state !== 'readable') return;
    this.backlog.clear();
    this.state = 'errored';
    this.error = reason;
    this.lock?.closed.spoil(reason);
    this.failReads(reason);
    for (const watcher of this.watchers.splice(0)) watcher({ reason });
  }

  /** @param {unknown} reason */
  failReads(reason) {
    for (const read of this.reads.splice(0)) read.fail(reason);
  }

  /** @param {Read} read */
  read(read) {
    this.disturbed = true;
    if (this.state === 'errored') return read.fail(this.error);
    if (this.state === 'closed') return read.end();
    if (this.backlog.items.length === 0) {
      this.reads.push(read);
      return this.refill();
    }
    const chunk = this.backlog.take();
    this.afterTaking();
    return read.chunk(chunk);
  }

  afterTaking() {
    if (this.isEnding && this.backlog.items.length === 0) this.close();
    else this.refill();
  }

  /** @param {unknown} reason */
  cancel(reason) {
    this.disturbed = true;
    if (this.state === 'errored') return Promise.reject(this.error);
    if (this.state === 'closed') return Promise.resolve();
    this.close();
    this.endReads();
    this.backlog.clear();
    return when((this.#source.cancel ?? nothingToDo)(reason), ignore);
  }
}

/** The sole right to read a supply, which a reader, a pipe or an iterator holds. */
class ReadLock {
  closed = new Deferred();
  /** Undefined once it is released. @type {Supply | undefined} */
  supply;

  /** @param {Supply} supply */
  constructor(supply) {
    if (supply.lock) throw invalidState('ReadableStream is locked');
    this.supply = supply;
    supply.lock = this;
    if (supply.state === 'closed') this.closed.resolve();
    if (supply.state === 'errored') this.closed.spoil(supply.error);
  }

  release() {
    const { supply } = this;
    if (!supply) return;
    this.closed = this.closed.spoil(invalidState('Reader released'));
    this.supply = supply.lock = undefined;
    supply.failReads(invalidState('Releasing reader'));
  }
}

/** @type {(value: unknown, done: boolean) => { value: any, done: boolean }} */
const readResult = (value, done) => (rules.readResultsBeginWithDone ? { done, value } : { value, done });

/** A read that settles `result` as a reader's does. @type {(result: InstanceType<typeof Deferred>) => Read} */
const readInto = (result) => ({
  chunk: (value) => result.resolve(readResult(value, false)),
  end: (rest) => result.resolve(readResult(rest, true)),
  fail: (reason) => result.reject(reason),
});

module.exports = { ReadLock, Supply, readInto, readResult };
