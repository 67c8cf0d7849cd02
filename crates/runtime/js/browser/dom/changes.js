// Collects the changes that mutation observers have asked for, and queues the one microtask that delivers them.
'use strict';

const core = binding('loop');

/** @typedef {import('./tree.js').TreeNode} TreeNode */

/**
 * @typedef {object} Change
 * @property {'attributes' | 'characterData' | 'childList'} type
 * @property {TreeNode} target
 * @property {string} [name] The attribute's.
 * @property {string} [oldValue]
 * @property {TreeNode[]} [added]
 * @property {TreeNode[]} [removed]
 * @property {TreeNode} [previousSibling]
 * @property {TreeNode} [nextSibling]
 */

/**
 * @typedef {object} Observer
 * @property {number} number Observers are called in the order in which they were made.
 * @property {Change[]} changes
 * @property {Set<TreeNode>} nodes Those on which it has registrations.
 * @property {(changes: Change[]) => void} deliver
 */

/** @typedef {{ observer: Observer, options: Record<string, any>, isTransient?: boolean }} Registration */

/** @type {Set<Observer>} */
const active = new Set();
let isObserved = false;

/** @type {(node: TreeNode, registration: Registration) => void} */
function register(node, registration) {
  isObserved = true;
  (node.registrations ??= []).push(registration);
  registration.observer.nodes.add(node);
}

/** @type {(observer: Observer, drops: (registration: Registration, node: TreeNode) => unknown) => void} */
function unregister(observer, drops) {
  for (const node of observer.nodes) {
    node.registrations = node.registrations?.filter((it) => it.observer !== observer || !drops(it, node));
    if (!node.registrations?.some((it) => it.observer === observer)) observer.nodes.delete(node);
  }
}

/** @param {Observer} observer */
function activate(observer) {
  if (active.size === 0) core.microtask(deliverAll);
  active.add(observer);
}

function deliverAll() {
  binding('page').nameObserverMicrotask();
  const observers = [...active].sort((a, b) => a.number - b.number);
  active.clear();
  for (const observer of observers) {
    unregister(observer, (registration) => registration.isTransient);
    if (observer.changes.length > 0) observer.deliver(observer.changes.splice(0));
  }
}

/** @param {Change} change */
function noteChange(change) {
  if (!isObserved) return;
  /** Whether each observer that hears of it wants the old value. @type {Map<Observer, boolean>} */
  const interested = new Map();
  for (let node = /** @type {TreeNode | null} */ (change.target); node; node = node.parent) {
    for (const { observer, options } of node.registrations ?? []) {
      const isFiltered = change.type === 'attributes' && options.attributeFilter?.includes(change.name) === false;
      if (!options[change.type] || isFiltered || (node !== change.target && !options.subtree)) continue;
      const wantsOld = change.type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
      interested.set(observer, interested.get(observer) || Boolean(wantsOld));
    }
  }
  for (const [observer, wantsOld] of interested) {
    observer.changes.push(wantsOld ? change : { ...change, oldValue: undefined });
    activate(observer);
  }
}

/**
 * A node that leaves an observed subtree is still observed until the next delivery.
 * @type {(parent: TreeNode, child: TreeNode) => void}
 */
function noteRemoval(parent, child) {
  for (let node = /** @type {TreeNode | null} */ (parent); node && isObserved; node = node.parent) {
    for (const registration of node.registrations ?? []) {
      if (!registration.options.subtree) continue;
      register(child, { ...registration, isTransient: true });
      activate(registration.observer);
    }
  }
}

module.exports = { hasUndeliveredChanges: () => active.size > 0, noteChange, noteRemoval, register, unregister };
