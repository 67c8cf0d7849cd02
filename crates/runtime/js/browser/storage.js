// `localStorage` and `sessionStorage`, which start empty in each run.
'use strict';

const { complete } = require('./surface.js');

/** @type {WeakMap<object, Map<string, string>>} */
const contents = new WeakMap();

/** @param {object} storage */
const itemsOf = (storage) => /** @type {Map<string, string>} */ (contents.get(storage));

class Storage {
  get length() {
    return itemsOf(this).size;
  }

  /** Chromium lists the keys in an order of its own. @param {number} index */
  key(index) {
    if (itemsOf(this).size > 1) binding('host').refuse("the order of a storage's keys");
    return [...itemsOf(this).keys()][index] ?? null;
  }

  /** @param {unknown} key */
  getItem(key) {
    return itemsOf(this).get(`${key}`) ?? null;
  }

  /** @type {(key: unknown, value: unknown) => void} */
  setItem(key, value) {
    itemsOf(this).set(`${key}`, `${value}`);
  }

  /** @param {unknown} key */
  removeItem(key) {
    itemsOf(this).delete(`${key}`);
  }

  clear() {
    itemsOf(this).clear();
  }
}
complete(Storage);

/** Its items are also its properties. */
function createStorage() {
  /** @type {Map<any, string>} */
  const items = new Map();
  const storage = new Proxy(new Storage(), {
    get: (target, key, receiver) => (key in target ? Reflect.get(target, key, receiver) : items.get(key)),
    set: (_, key, value) => Boolean(items.set(key, `${value}`)),
    has: (target, key) => key in target || items.has(key),
    deleteProperty: (_, key) => items.delete(key) || true,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, key) =>
      items.has(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
  });
  contents.set(storage, items);
  return storage;
}

module.exports = { Storage, localStorage: createStorage(), sessionStorage: createStorage() };
