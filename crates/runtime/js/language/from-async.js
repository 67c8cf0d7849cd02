// `Array.fromAsync` as V8 does it: with more hops than QuickJS's own, and closing the iterator after any failure.
'use strict';

/** @type {(iterator: Iterator<unknown>) => any} */
function asAsynchronous(iterator) {
  /** @param {IteratorResult<unknown>} step */
  const awaited = ({ done, value }) => Promise.resolve(value).then((settled) => ({ done, value: settled }));
  return { next: () => awaited(iterator.next()), return: () => iterator.return && awaited(iterator.return()) };
}

/** @type {(Maker: any, items: any, map?: any, receiver?: unknown) => Promise<unknown>} */
async function collect(Maker, items, map, receiver) {
  if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
  const iterator =
    items[Symbol.asyncIterator]?.() ?? (items[Symbol.iterator] && asAsynchronous(items[Symbol.iterator]()));
  const result = typeof Maker === 'function' && Maker.prototype ? new Maker() : [];
  const length = iterator ? Infinity : Math.trunc(items.length);
  let count = 0;
  try {
    for (; count < length; count++) {
      const step = iterator ? await iterator.next() : { value: await items[count] };
      if (step.done) break;
      result[count] = map ? await map.call(receiver, step.value, count) : step.value;
    }
  } catch (error) {
    try {
      if (iterator?.return) await iterator.return();
    } catch {
      // The first failure is the one reported.
    }
    throw error;
  }
  result.length = count;
  return result;
}

module.exports = { collect };
