// Globals that are not modelled, in a form that code can test for. Only using one is refused.
'use strict';

const { refuse } = require('./unmodelled.js');

/** What a test such as `typeof`, `instanceof` or `await` reads. */
const HARMLESS = ['name', 'length', 'prototype', 'then'];

/** @type {(name: string, target: object) => unknown} */
const standIn = (name, target) =>
  new Proxy(target, {
    apply: () => refuse(name),
    construct: () => refuse(name),
    get: (_, key) =>
      typeof key === 'symbol' || HARMLESS.includes(key) ? Reflect.get(target, key) : refuse(`${name}.${key}`),
    ownKeys: () => refuse(name),
    has: () => refuse(name),
  });

/** @param {string} name */
const absentClass = (name) =>
  standIn(
    name,
    Object.defineProperty(function () {}, 'name', { value: name }),
  );

/** @param {string} name */
const absentNamespace = (name) => standIn(name, {});

/** When an object is collected is up to V8, so a registry can be made but not used. */
class FinalizationRegistry {
  register() {
    refuse('FinalizationRegistry.prototype.register');
  }

  unregister() {
    return false;
  }
}

module.exports = { FinalizationRegistry, absentClass, absentNamespace };
