// `TransformStream`: a writable stream whose chunks are transformed when its readable one wants more.
'use strict';

const { checkType, invalidArgType } = require('../errors.js');
const { expose, needPermit, permit } = require('../interface.js');
const { Backlog, Deferred, invalidState, nothingToDo, printAs, promised, rangeError, when } = require('./common.js');
const { Drain } = require('./drain.js');
const { Supply } = require('./supply.js');

/** Joins the two sides. */
class Coupling {
  /** Pending while the readable side wants nothing. */
  demand = new Deferred();
  /** Pending while it wants more. */
  #filled = new Deferred();
  /** The outcome of the flush or the cancel. Only the first of them is run. @type {Promise<unknown> | undefined} */
  #ending;

  /**
   * @param {unknown} writableStrategy
   * @param {unknown} readableStrategy
   */
  constructor(writableStrategy, readableStrategy) {
    this.supply = new Supply(new Backlog(readableStrategy, 0));
    this.drain = new Drain(new Backlog(writableStrategy, 1));
  }

  /** @param {unknown} chunk */
  push(chunk) {
    if (!this.supply.isOpen) throw invalidState('Unable to enqueue');
    try {
      this.supply.push(chunk);
    } catch (error) {
      this.stopInput(error);
      throw this.supply.error;
    }
    if (this.supply.wantsMore || this.demand.isPending) return;
    this.demand = new Deferred();
    this.#filled.resolve();
  }

  /** @param {unknown} reason */
  stopInput(reason) {
    this.drain.fail(reason);
    this.demand.resolve();
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.supply.fail(reason);
    this.stopInput(reason);
  }

  /** @param {() => Promise<unknown>} transform */
  whenWanted(transform) {
    const run = async () => {
      if (this.drain.state === 'erroring') throw this.drain.error;
      try {
        return await transform();
      } catch (error) {
        this.fail(error);
        throw error;
      }
    };
    return this.demand.isPending ? when(this.demand.promise, run) : run();
  }

  /** The answer to a pull, which lasts until the readable side is full again. */
  pull() {
    this.demand.resolve();
    return (this.#filled = new Deferred()).promise;
  }

  /**
   * Runs the transformer's last method, then ends the side that did not ask for it.
   * @param {() => Promise<unknown>} last
   * @param {{ state: string, error: unknown }} other
   * @param {{ succeed(): void, fail(reason: unknown): void }} reactions
   */
  end(last, other, { succeed, fail }) {
    if (this.#ending) return this.#ending;
    const outcome = new Deferred();
    this.#ending = outcome.promise;
    const done = () => {
      if (other.state === 'errored') return outcome.reject(other.error);
      succeed();
      return outcome.resolve();
    };
    when(last(), done, (reason) => {
      fail(reason);
      outcome.reject(reason);
    });
    return outcome.promise;
  }
}

class TransformStream {
  #coupling;
  #readable;
  #writable;

  /** @param {any} [transformer] */
  constructor(transformer = {}, writableStrategy = {}, readableStrategy = {}) {
    if (Object(transformer) !== transformer) throw invalidArgType('transformer', 'of type object', transformer);
    for (const key of ['readableType', 'writableType']) {
      if (transformer[key] !== undefined) throw rangeError(`transformer.${key}`, transformer[key]);
    }
    const coupling = (this.#coupling = new Coupling(writableStrategy, readableStrategy));
    const { supply, drain } = coupling;
    const controller = new TransformStreamDefaultController(permit, coupling);
    const transform = promised(transformer, 'transform', 'transformer') ?? (async (chunk) => coupling.push(chunk));
    const flush = promised(transformer, 'flush', 'transformer') ?? nothingToDo;
    const cancel = promised(transformer, 'cancel', 'transformer') ?? nothingToDo;
    const start = new Deferred();
    const failOutput = (/** @type {unknown} */ reason) => supply.fail(reason);
    const stopInput = (/** @type {unknown} */ reason) => coupling.stopInput(reason);
    drain.begin({
      start: () => start.promise,
      write: (chunk) => coupling.whenWanted(() => transform(chunk, controller)),
      close: () => coupling.end(() => flush(controller), supply, { succeed: () => supply.end(), fail: failOutput }),
      async abort(reason) {
        if (!rules.transformersCanCancel) return coupling.fail(reason);
        return coupling.end(() => cancel(reason), supply, { succeed: () => failOutput(reason), fail: failOutput });
      },
    });
    supply.begin({
      start: () => start.promise,
      pull: () => coupling.pull(),
      cancel(reason) {
        if (!rules.transformersCanCancel) return Promise.resolve(stopInput(reason));
        return coupling.end(() => cancel(reason), drain, { succeed: () => stopInput(reason), fail: stopInput });
      },
    });
    this.#readable = require('./readable.js').streamOf(supply);
    this.#writable = require('./writable.js').streamOf(drain);
    if (transformer.start !== undefined) checkType(transformer.start, 'function', 'transformer.start');
    start.resolve(transformer.start?.(controller));
  }

  get readable() {
    return this.#readable;
  }

  get writable() {
    return this.#writable;
  }

  static {
    printAs(this, (it) => ({
      readable: it.readable,
      writable: it.writable,
      backpressure: it.#coupling.demand.isPending,
    }));
  }
}

class TransformStreamDefaultController {
  #coupling;

  /**
   * @param {unknown} key
   * @param {Coupling} coupling
   */
  constructor(key, coupling) {
    needPermit(key);
    this.#coupling = coupling;
  }

  get desiredSize() {
    return this.#coupling.supply.desiredSize;
  }

  enqueue(chunk = undefined) {
    this.#coupling.push(chunk);
  }

  error(reason = undefined) {
    this.#coupling.fail(reason);
  }

  terminate() {
    this.#coupling.supply.end();
    this.#coupling.stopInput(invalidState('TransformStream has been terminated'));
  }
}

expose(TransformStream, TransformStreamDefaultController);
printAs(TransformStreamDefaultController, () => binding('host').refuse('printing a TransformStreamDefaultController'));

module.exports = { TransformStream, TransformStreamDefaultController };
