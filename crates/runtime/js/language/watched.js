// Wraps the built-ins whose calls Hexloop has to see: those whose time grows with their input, and the combinators of
// promises. A wrapper slows the library too, so each is put in place only when a file names it.
'use strict';

const { timed, followed } = binding('language');

const { defineProperty, getOwnPropertyDescriptor, hasOwn } = Object;
const MATCHES = true;

/** @typedef {[items: ItemsHandled, nanosPerItem: number, matches?: boolean]} Cost Typical of V8. */

/** @type {Record<string, Cost>} */
const SEARCHES = { includes: ['searched', 1], indexOf: ['searched', 1], lastIndexOf: ['searchedBackwards', 1] };

/** @type {[owner: string, holder: object, costs: Record<string, Cost>][]} */
const COSTS = [
  [
    'Array.prototype',
    Array.prototype,
    {
      ...SEARCHES,
      concat: ['result', 2],
      fill: ['receiver', 2],
      flat: ['result', 30],
      join: ['receiver', 50],
      reverse: ['receiver', 1],
      slice: ['result', 2],
      splice: ['receiver', 0.1],
      unshift: ['receiver', 0.2],
    },
  ],
  ['Array', Array, { from: ['result', 30] }],
  [
    'Object',
    Object,
    { entries: ['result', 200], fromEntries: ['argument', 150], keys: ['result', 100], values: ['result', 100] },
  ],
  ['RegExp.prototype', RegExp.prototype, { exec: ['result', 0, MATCHES], test: ['result', 0, MATCHES] }],
  [
    'String.prototype',
    String.prototype,
    {
      includes: ['searched', 0.1],
      indexOf: ['searched', 0.1],
      lastIndexOf: ['searchedBackwards', 1],
      match: ['result', 40, MATCHES],
      normalize: ['receiver', 1],
      replace: ['receiver', 1, MATCHES],
      replaceAll: ['receiver', 3, MATCHES],
      search: ['searched', 0.5, MATCHES],
      split: ['result', 30, MATCHES],
      toLowerCase: ['receiver', 0.5],
      toUpperCase: ['receiver', 0.5],
    },
  ],
  [
    'TypedArray.prototype',
    Object.getPrototypeOf(Uint8Array.prototype),
    {
      ...SEARCHES,
      fill: ['receiver', 0.5],
      join: ['receiver', 50],
      reverse: ['receiver', 0.5],
      set: ['argument', 0.5],
      slice: ['result', 0.5],
      sort: ['sorted', 5],
    },
  ],
];

/**
 * The name by which a stack trace shows each combinator.
 * @type {Record<string, string | undefined>}
 */
const COMBINATORS = { all: 'all', allSettled: 'allSettled', any: 'any', race: undefined };
const NativePromise = Promise;

/** @type {Map<unknown, Function>} Each wrapper's built-in. */
const originals = new Map();
/** @type {Record<string, unknown>} Has the names that are yet to be wrapped as its keys. */
const unwatched = Object.assign(Object.create(null), COMBINATORS, ...COSTS.map((row) => row[2]));

/** @type {(holder: object, name: string, wrapperOf: (original: Function) => Function) => void} */
function wrap(holder, name, wrapperOf) {
  const { value: original, writable } = getOwnPropertyDescriptor(holder, name) ?? {};
  if (!writable || typeof original !== 'function') return;
  const wrapper = wrapperOf(original);
  defineProperty(wrapper, 'length', { value: original.length, configurable: true });
  defineProperty(wrapper, 'name', { value: original.name, configurable: true });
  defineProperty(holder, name, { value: wrapper });
  originals.set(wrapper, original);
}

/** @param {string[]} names The properties that a file names, before it runs. */
function watchBuiltIns(names) {
  for (let index = 0; index < names.length; index++) {
    // The iterator of `matchAll` does its work through `exec`.
    const name = names[index] === 'matchAll' ? 'exec' : names[index];
    if (!(name in unwatched)) continue;
    delete unwatched[name];
    if (hasOwn(COMBINATORS, name)) wrap(NativePromise, name, (original) => followed(original, COMBINATORS[name]));
    for (const row of COSTS) {
      if (!hasOwn(row[2], name)) continue;
      const [owner, holder, costs] = row;
      const [items, nanosPerItem, matches = false] = costs[name];
      wrap(holder, name, (original) => timed(original, `${owner}.${name}`, items, nanosPerItem, matches));
    }
  }
}

/** @type {(value: unknown) => unknown} */
const unwrapped = (value) => originals.get(value) ?? value;

module.exports = { unwrapped, watchBuiltIns };
