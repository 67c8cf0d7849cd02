// `NodeList` and `HTMLCollection`.
'use strict';

const { complete } = require('../surface.js');
const { objectOf, state } = require('./tree.js');

/** @typedef {import('./tree.js').TreeNode} TreeNode */

class NodeList {}
class HTMLCollection {}

const { entries, forEach, keys, values } = Array.prototype;
const shared = {
  [Symbol.iterator]: values,
  length: 0,
  /** @type {(this: any, index: number) => unknown} */
  item(index) {
    return this[index] ?? null;
  },
};
for (const [Class, members] of /** @type {[Function, any][]} */ ([
  [NodeList, { ...shared, entries, forEach, keys, values }],
  [HTMLCollection, shared],
])) {
  for (const key of Reflect.ownKeys(members)) {
    Object.defineProperty(Class.prototype, key, { value: members[key], writable: true, configurable: true });
  }
  complete(Class);
}

/** @param {TreeNode[]} found */
function staticList(found) {
  const list = Object.assign(new NodeList(), found.map(objectOf));
  return Object.defineProperty(list, 'length', { value: found.length });
}

/**
 * A list that follows the tree.
 * @type {(Class: new () => object, find: () => TreeNode[]) => any}
 */
function liveList(Class, find) {
  /** @type {TreeNode[]} */
  let found = [];
  let version = -1;
  const current = () => {
    if (version !== state.version) [found, version] = [find(), state.version];
    return found;
  };
  const itemAt = (/** @type {string | symbol} */ key) =>
    typeof key === 'string' && /^\d+$/.test(key) ? current()[Number(key)] : undefined;
  return new Proxy(new Class(), {
    get: (target, key) => (key === 'length' ? current().length : (objectOf(itemAt(key)) ?? Reflect.get(target, key))),
    has: (target, key) => itemAt(key) !== undefined || key in target,
    ownKeys: () => Object.keys(current()),
    getOwnPropertyDescriptor: (_, key) =>
      itemAt(key) && { value: objectOf(itemAt(key)), enumerable: true, configurable: true },
  });
}

module.exports = { HTMLCollection, NodeList, liveList, staticList };
