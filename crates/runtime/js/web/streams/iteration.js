// Between readable streams and iterators, in both directions.
'use strict';

const { codedError } = require('../errors.js');
const { Deferred, when } = require('./common.js');
const { ReadLock, readInto, readResult } = require('./supply.js');

/** @typedef {InstanceType<typeof import('./supply.js').Supply>} Supply */

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/**
 * Each call waits for the one before it, and the first `next` for a microtask.
 * @type {(supply: Supply, preventCancel: boolean) => AsyncIterator<unknown>}
 */
function iterate(supply, preventCancel) {
  const lock = new ReadLock(supply);
  /** @type {Promise<unknown> | undefined} */
  let latest;
  let hasBegun = false;

  /** @param {() => Promise<unknown>} step */
  function inTurn(step) {
    hasBegun = true;
    return (latest = latest ? when(latest, step, step) : step());
  }

  function read() {
    if (!lock.supply) return Promise.resolve(readResult(undefined, true));
    const result = new Deferred();
    const { chunk, end, fail } = readInto(result);
    /** @type {(settle: (value?: unknown) => void, isLast: boolean) => (value?: unknown) => void} */
    const answer = (settle, isLast) => (value) => {
      latest = undefined;
      if (isLast) lock.release();
      settle(value);
    };
    supply.read({ chunk: answer(chunk, false), end: answer(end, true), fail: answer(fail, true) });
    return result.promise;
  }

  /** @param {unknown} value */
  async function leave(value) {
    const cancelling = lock.supply && !preventCancel ? supply.cancel(value) : undefined;
    lock.release();
    if (cancelling) await cancelling;
    return { done: true, value };
  }

  return Object.assign(Object.create(AsyncIteratorPrototype), {
    next() {
      if (!hasBegun) latest = Promise.resolve();
      return inTurn(read);
    },
    return: (/** @type {unknown} */ value) => inTurn(() => leave(value)),
  });
}

/** The source behind `ReadableStream.from`. @type {(iterable: any, supply: Supply) => import('./supply.js').Source} */
function sourceFrom(iterable, supply) {
  const isAsync = typeof iterable?.[Symbol.asyncIterator] === 'function';
  if (!isAsync && typeof iterable?.[Symbol.iterator] !== 'function') {
    throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
  }
  async function* asAsync() {
    return yield* iterable;
  }
  const openSync = () => (rules.streamFromWrapsIterator ? asAsync() : iterable[Symbol.iterator]());
  const iterator = isAsync ? iterable[Symbol.asyncIterator]() : openSync();
  return {
    async pull() {
      const { done, value } = await iterator.next();
      if (done) return supply.end();
      const awaitsFirst = !rules.streamFromWrapsIterator && (!rules.webStreamsHurryChunks || value?.then);
      supply.push(awaitsFirst ? await value : value);
      return rules.streamFromWrapsIterator ? await undefined : undefined;
    },
    async cancel(reason) {
      await iterator.return?.(reason);
    },
  };
}

module.exports = { iterate, sourceFrom };
