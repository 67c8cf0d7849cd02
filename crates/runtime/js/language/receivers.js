// Names a frame after the object that its function was called on, as V8 does, without running any of the program's code.
'use strict';

const { classOf, namedKeys } = binding('values');

/**
 * An object and its prototypes, up to any proxy.
 * @param {object} object
 */
function chainOf(object) {
  const chain = [];
  for (let link = object; link !== null && classOf(link) !== 'Proxy'; link = Object.getPrototypeOf(link)) {
    chain.push(link);
  }
  return chain;
}

/** @type {(object: object, key: PropertyKey) => unknown} */
const ownValue = (object, key) => Object.getOwnPropertyDescriptor(object, key)?.value;

/** @param {unknown} value */
function nameOfFunction(value) {
  const name = typeof value === 'function' && classOf(value) !== 'Proxy' ? ownValue(value, 'name') : undefined;
  return typeof name === 'string' ? name : '';
}

/** @param {object} receiver */
function typeNameOf(receiver) {
  if (classOf(receiver) === 'Proxy') return 'Proxy';
  if (typeof receiver === 'function') return nameOfFunction(receiver) || 'Function';
  const names = chainOf(receiver)
    .slice(1)
    .map((prototype) => nameOfFunction(ownValue(prototype, 'constructor')));
  return names.find((name) => name !== '') ?? 'Object';
}

/**
 * The key under which the receiver has the function: its own name if possible, and null if several others do.
 * @type {(receiver: object, method: Function | undefined, name: string | null) => string | null}
 */
function methodNameOf(receiver, method, name) {
  if (!method) return name;
  const keys = chainOf(receiver).flatMap((link) =>
    namedKeys(link, true).filter((key) => typeof key === 'string' && ownValue(link, key) === method),
  );
  if (name !== null && keys.includes(name)) return name;
  return new Set(keys).size === 1 ? String(keys[0]) : null;
}

module.exports = { methodNameOf, typeNameOf };
