// The hooks that are written in JavaScript. `Hook`, in the instrumenter, documents them all.
'use strict';
/* global $hxPause */

const { platform } = require('./platform.js');
const { noteThrow } = require('./stack.js');

const { pureMath, chargeBuiltIn } = binding('language');

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const { isInteger } = Number;
const { isArray } = Array;
const [GLOBAL, NativeObject, NativePromise, NativeMath] = [globalThis, Object, Promise, Math];
const MATH_FUNCTIONS = new Map(pureMath.map((name) => [name, Reflect.get(Math, name)]));

/** Typical costs in V8, in nanoseconds for each item. */
const SPREAD_ITEM = 2;
const HASHED_ITEM = 80;
/** A smaller collection is covered by the cost of its statement. */
const FEWEST_CHARGED_ITEMS = 100;

/**
 * The value of a property. Undefined if reading it could run code.
 * @type {(holder: unknown, key: string) => unknown}
 */
function plainValue(holder, key) {
  for (let link = NativeObject(holder); link !== null; link = getPrototypeOf(link)) {
    if (binding('values').classOf(link) === 'Proxy') return undefined;
    const property = getOwnPropertyDescriptor(link, key);
    if (property) return property.value;
  }
  return undefined;
}

/** @type {(iterable: unknown) => unknown} */
const Close = (iterable) => require('./delegation.js').closingWith(Close, iterable);

module.exports = {
  /**
   * Node 10's `await` resolves a new promise with its operand, even if that is a promise already.
   * @type {(frame: number, site: number, value: unknown) => unknown}
   */
  Await: (frame, site, value) => $hxPause(frame, site, new NativePromise((resolve) => resolve(value)), value),

  /** @type {(path: string[], ...root: unknown[]) => boolean} */
  IsNumber(path, ...root) {
    let value = root.length > 0 ? root[0] : GLOBAL;
    for (let index = 0; index < path.length; index++) value = plainValue(value, path[index]);
    return typeof value === 'number';
  },

  /** @type {(name: string) => boolean} */
  IsMath: (name) =>
    plainValue(GLOBAL, 'Math') === NativeMath && plainValue(NativeMath, name) === MATH_FUNCTIONS.get(name),

  /** @type {(total: number, addend: number, growth: number) => boolean} */
  CanAdd: (total, addend, growth) =>
    isInteger(total) && isInteger(addend) && isInteger(growth) && total >= 0 && addend >= 0 && growth >= 0,

  /** @type {(total: number, addend: number, growth: number, passes: number) => number} */
  Add: (total, addend, growth, passes) => require('./totals.js').addPasses(total, addend, growth, passes),

  /** @type {(collection: unknown[] | Set<unknown>) => unknown} */
  Built(collection) {
    const kind = isArray(collection) ? 'Array' : binding('values').classOf(collection);
    if (isArray(collection)) {
      if (collection.length >= FEWEST_CHARGED_ITEMS) chargeBuiltIn('[...items]', collection.length * SPREAD_ITEM);
    } else if ((kind === 'Set' || kind === 'Map') && collection.size >= FEWEST_CHARGED_ITEMS) {
      chargeBuiltIn(`new ${kind}`, collection.size * HASHED_ITEM);
    }
    return collection;
  },

  /** @type {(iterable: unknown) => unknown} */
  Delegate: (iterable) => require('./delegation.js').delegateTo(iterable),
  Close,

  Throws: noteThrow,
  Import: platform.importModule,
};
