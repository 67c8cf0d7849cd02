// The iterator helpers of Readable: `map`, `filter`, `toArray` and the rest. Each takes the stream first.
// Those that make a new stream give an async iterable here.
'use strict';

const { checkInteger, checkObject, checkSignal, checkType, codedError, outOfRange } = require('../../web/errors.js');
const { refuse } = require('../../language/unmodelled.js');
const { LoopExit, errors } = require('./common.js');
const { onAbort, whenFinished } = require('./finished.js');

/** @typedef {(value: any, context: { signal: any }) => any} Step */
/** @typedef {{ signal?: any, concurrency?: number, highWaterMark?: number } | undefined} Options */

/** A result that is left out. */
const SKIP = Symbol('skip');
const END = Symbol('end');

/** @param {Options} options */
function signalOf(options) {
  if (options !== null && options !== undefined) checkObject(options, 'options');
  checkSignal(options?.signal ?? undefined, 'options.signal');
  return options?.signal;
}

/** @param {any} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw errors.cancelled();
}

/**
 * A controller that aborts when `signal` does.
 * @param {any} signal
 */
function follow(signal) {
  const controller = new (require('../../web/abort.js').AbortController)();
  if (signal?.aborted) controller.abort();
  else if (signal) onAbort(signal, () => controller.abort());
  return controller;
}

/** Lets one party sleep until another wakes it. */
class Bell {
  ring = () => {};

  /** @returns {Promise<void>} */
  wait() {
    return new Promise((resolve) => (this.ring = resolve));
  }
}

/** Calls a function on several chunks at a time, and yields its results in the order of the chunks. */
class Mapping {
  /** @type {unknown[]} */
  #results = [];
  #running = 0;
  #stopped = false;
  #room = new Bell();
  #arrival = new Bell();

  /**
   * @param {Step} step
   * @param {Options} options
   */
  constructor(step, options) {
    checkType(step, 'function', 'fn');
    this.step = step;
    this.outerSignal = signalOf(options);
    this.concurrency = Math.floor(options?.concurrency ?? 1);
    checkInteger(this.concurrency, 'options.concurrency', 1);
    const ahead = rules.streamMapWorksAhead ? Math.floor(options?.highWaterMark ?? this.concurrency - 1) : 0;
    checkInteger(ahead, 'options.highWaterMark', 0);
    this.capacity = this.concurrency + ahead;
  }

  get #hasRoom() {
    return this.#running < this.concurrency && this.#results.length < this.capacity;
  }

  #offerRoom() {
    if (!rules.streamMapWorksAhead || (this.#hasRoom && !this.#stopped)) this.#room.ring();
  }

  /** @param {any} result */
  #add(result) {
    const stop = () => (this.#stopped = true);
    if (rules.streamMapWorksAhead) {
      result = Promise.resolve(result);
      this.#running++;
      result.then(() => {
        this.#running--;
        this.#offerRoom();
      }, stop);
    } else if (typeof result?.catch === 'function') {
      result.catch(stop);
    }
    this.#results.push(result);
    this.#arrival.ring();
  }

  /** @type {(source: any, signal: any) => Promise<void>} */
  async #feed(source, signal) {
    const context = { signal };
    const exit = new LoopExit();
    try {
      for await (const chunk of source) {
        if (this.#stopped) return;
        if (exit.aborted(signal)) break;
        try {
          this.#add(this.step(chunk, context));
        } catch (error) {
          this.#add(Promise.reject(error));
        }
        if (!this.#stopped && !this.#hasRoom) await this.#room.wait();
      }
      exit.rethrow();
      this.#results.push(END);
    } catch (error) {
      this.#add(Promise.reject(error));
    } finally {
      this.#stopped = true;
      this.#arrival.ring();
    }
  }

  /** @param {any} source */
  async *over(source) {
    const controller = follow(this.outerSignal);
    this.#feed(source, controller.signal);
    try {
      for (;;) {
        while (this.#results.length === 0) await this.#arrival.wait();
        const result = await this.#results[0];
        if (result === END) return;
        throwIfAborted(controller.signal);
        if (result !== SKIP) yield result;
        this.#results.shift();
        this.#offerRoom();
      }
    } finally {
      if (!rules.streamMapWorksAhead) controller.abort();
      this.#stopped = true;
      this.#room.ring();
    }
  }
}

/** @type {(source: any, test: Step, options: Options) => AsyncGenerator<any>} */
function matches(source, test, options) {
  checkType(test, 'function', 'fn');
  return new Mapping(async (chunk, context) => ((await test(chunk, context)) ? chunk : SKIP), options).over(source);
}

/** @type {(source: any, test: Step, options: Options) => Promise<boolean>} */
async function some(source, test, options) {
  for await (const _ of matches(source, test, options)) return true;
  return false;
}

/** @param {unknown} value */
function toCount(value) {
  const count = Number(value) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

/** @type {(source: any, skipped: number, kept: number, signal: any) => AsyncGenerator<any>} */
async function* slice(source, skipped, kept, signal) {
  throwIfAborted(signal);
  const exit = new LoopExit();
  for await (const chunk of source) {
    if (exit.aborted(signal)) break;
    if (skipped-- > 0) continue;
    if (kept-- <= 0) return;
    try {
      yield chunk;
    } catch (error) {
      exit.keep(error);
      break;
    }
    if (kept <= 0 && rules.streamTakeStopsAtOnce) return;
  }
  exit.rethrow();
}

/** @param {AsyncIterable<any>} groups */
async function* flatten(groups) {
  const exit = new LoopExit();
  for await (const group of groups) {
    try {
      yield* group;
    } catch (error) {
      exit.keep(error);
      break;
    }
  }
  exit.rethrow();
}

/** @type {Record<string, (source: any, ...args: any[]) => unknown>} */
module.exports = {
  compose: () => refuse('stream.Readable.prototype.compose'),
  map: (source, step, options) => new Mapping(step, options).over(source),
  flatMap: (source, step, options) => flatten(new Mapping(step, options).over(source)),
  filter: (source, test, options) => matches(source, test, options),
  drop: (source, count, options) => slice(source, toCount(count), Infinity, signalOf(options)),
  take: (source, count, options) => slice(source, 0, toCount(count), signalOf(options)),
  some,

  async every(source, test, options) {
    checkType(test, 'function', 'fn');
    return !(await some(source, async (chunk, context) => !(await test(chunk, context)), options));
  },

  async find(source, test, options) {
    for await (const chunk of matches(source, test, options)) return chunk;
    return undefined;
  },

  async forEach(source, step, options) {
    checkType(step, 'function', 'fn');
    /** @type {Step} */
    const visit = async (chunk, context) => {
      await step(chunk, context);
      return SKIP;
    };
    await new Mapping(visit, options).over(source).next();
  },

  async reduce(source, reducer, ...rest) {
    checkType(reducer, 'function', 'reducer');
    const signal = signalOf(rest[1]);
    if (signal?.aborted) await whenFinished(source.once('error', () => {}).destroy(errors.aborted(signal)));
    const controller = follow(signal);
    let total = rest.length > 0 ? rest[0] : SKIP;
    const exit = new LoopExit();
    try {
      for await (const chunk of source) {
        try {
          throwIfAborted(signal);
          total = total === SKIP ? chunk : await reducer(total, chunk, { signal: controller.signal });
        } catch (error) {
          exit.keep(error);
          break;
        }
      }
      exit.rethrow();
    } finally {
      controller.abort();
    }
    if (total !== SKIP) return total;
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
  },

  async toArray(source, options) {
    const signal = signalOf(options);
    const chunks = [];
    const exit = new LoopExit();
    for await (const chunk of source) {
      if (exit.aborted(signal, true)) break;
      chunks.push(chunk);
    }
    exit.rethrow();
    return chunks;
  },
};
