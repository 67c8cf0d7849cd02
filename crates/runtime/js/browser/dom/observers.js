// `MutationObserver`.
'use strict';

const { call } = require('../dispatch.js');
const { complete, failedTo } = require('../surface.js');
const { register, unregister } = require('./changes.js');
const { staticList } = require('./lists.js');
const { nodes, objectOf } = require('./tree.js');

let lastNumber = 0;

class MutationRecord {
  /** @param {import('./changes.js').Change} change */
  constructor(change) {
    this.type = change.type;
    this.target = objectOf(change.target);
    this.addedNodes = staticList(change.added ?? []);
    this.removedNodes = staticList(change.removed ?? []);
    this.previousSibling = objectOf(change.previousSibling);
    this.nextSibling = objectOf(change.nextSibling);
    this.attributeName = change.name ?? null;
    /** @type {string | null} */
    this.attributeNamespace = null;
    this.oldValue = change.oldValue ?? null;
  }
}

/** @param {import('./changes.js').Change[]} changes */
const recordsOf = (changes) => changes.map((change) => new MutationRecord(change));

class MutationObserver {
  /** @type {import('./changes.js').Observer} */
  #observer;

  /** @param {Function} callback */
  constructor(callback) {
    if (typeof callback !== 'function') {
      throw new TypeError("Failed to construct 'MutationObserver': parameter 1 is not of type 'Function'.");
    }
    /** @param {import('./changes.js').Change[]} changes */
    const deliver = (changes) => call(callback, this, [recordsOf(changes), this]);
    this.#observer = { number: ++lastNumber, changes: [], nodes: new Set(), deliver };
  }

  /** @type {(target: object, given?: Record<string, any>) => void} */
  observe(target, given = undefined) {
    const fail = (/** @type {string} */ problem) => new TypeError(failedTo('MutationObserver', 'observe', problem));
    const node = nodes.get(target);
    if (!node) throw fail("parameter 1 is not of type 'Node'.");
    const options = { ...given };
    options.attributes ??= options.attributeOldValue !== undefined || options.attributeFilter !== undefined;
    options.characterData ??= options.characterDataOldValue !== undefined;
    if (!options.attributes && !options.characterData && !options.childList) {
      throw fail("The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.");
    }
    unregister(this.#observer, (_, other) => other === node);
    register(node, { observer: this.#observer, options });
  }

  disconnect() {
    unregister(this.#observer, () => true);
    this.#observer.changes = [];
  }

  takeRecords() {
    return recordsOf(this.#observer.changes.splice(0));
  }
}

complete(MutationRecord);
complete(MutationObserver);

module.exports = { MutationObserver, MutationRecord };
