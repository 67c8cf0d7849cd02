// Refusals by name, for the parts of Node's API that are not modelled.
'use strict';

const { refuse } = binding('host');

/** @type {WeakMap<object, string>} The objects that have refused members, and so would not print as in Node. */
const partial = new WeakMap();

/**
 * Gives `target` a function for each name, which stops the run when it is called or constructed. Printing `target` stops
 * it too.
 * @param {object} target
 * @param {string} owner How code spells `target`: `fs`, `Buffer.prototype`.
 * @param {string[]} names
 */
function refuseCalls(target, owner, names) {
  partial.set(target, owner);
  for (const name of names) {
    const stop = function () {
      refuse(`${owner}.${name}`);
    };
    Object.defineProperty(stop, 'name', { value: name });
    Object.defineProperty(target, name, { value: stop, writable: true, configurable: true, enumerable: true });
  }
}

/**
 * Gives `target` a hidden property for each name, which stops the run when it is read or set.
 * @param {object} target
 * @param {string} owner
 * @param {string[]} names
 */
function refuseReads(target, owner, names) {
  partial.set(target, owner);
  for (const name of names) refuseProperty(target, owner, name);
}

/**
 * The same for the instances of a class. Most of the `names` are private to Node.
 * @type {(Class: Function, owner: string, names: string[]) => void}
 */
function refuseMembers(Class, owner, names) {
  for (const name of names) refuseProperty(Class.prototype, owner, name);
}

/** @type {(target: object, owner: string, name: string) => void} */
function refuseProperty(target, owner, name) {
  const stop = () => refuse(owner ? `${owner}.${name}` : name);
  Object.defineProperty(target, name, { get: stop, set: stop, configurable: true });
}

module.exports = { partial, refuse, refuseCalls, refuseMembers, refuseReads };
