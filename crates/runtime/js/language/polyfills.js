// A program may replace `Array.prototype.map` or `Promise` with its own. Node's code keeps the originals, and so does ours.
'use strict';

const { isLibraryReading } = binding('source');

const { defineProperty, getOwnPropertyDescriptor, hasOwn } = Object;
/** @type {Record<string, object>} */
const BUILT_INS = {
  Array,
  Function,
  JSON,
  Map,
  Math,
  Number,
  Object,
  Promise,
  Reflect,
  RegExp,
  Set,
  String,
  Symbol,
  WeakMap,
};
/** The language itself calls these on the library's behalf, and so it does on Node's. */
const CONVERSIONS = ['toJSON', 'toString', 'valueOf'];

/** @type {(holder: object, name: string) => void} */
function keepOriginal(holder, name) {
  const { value: original, writable } = getOwnPropertyDescriptor(holder, name) ?? {};
  if (!writable || CONVERSIONS.includes(name)) return;
  let current = original;
  defineProperty(holder, name, {
    get: () => (isLibraryReading() ? original : current),
    set(value) {
      if (this === holder) current = value;
      else defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

/** @param {string[][]} paths The globals that a file assigns to, before it runs. */
function shieldLibraryFrom(paths) {
  for (const path of paths) {
    if (!hasOwn(BUILT_INS, path[0]) || path.length > 3) continue;
    const [owner, member, method] = path;
    const builtIn = BUILT_INS[owner];
    if (member === undefined) keepOriginal(globalThis, owner);
    else if (method === undefined) keepOriginal(builtIn, member);
    else if (member === 'prototype') keepOriginal(getOwnPropertyDescriptor(builtIn, member)?.value ?? {}, method);
  }
}

module.exports = { shieldLibraryFrom };
