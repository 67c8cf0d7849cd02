// A program may replace `Array.prototype.map` or `Promise` with its own. Node's code keeps the originals, and so does ours.
'use strict';

const { isLibraryReading } = binding('source');

const { defineProperty, getOwnPropertyDescriptor } = Object;
const BUILT_INS = 'Array|Function|JSON|Map|Math|Number|Object|Promise|Reflect|RegExp|Set|String|Symbol|WeakMap';
const ASSIGNMENT = new RegExp(String.raw`\b(${BUILT_INS})(\.prototype)?(?:\.(\w+))?\s*=[^=>]`, 'g');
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

/** @param {string} text A file of the program, before it runs. */
function shieldLibraryFrom(text) {
  for (const [, owner, prototype, member] of text.matchAll(ASSIGNMENT)) {
    const builtIn = Reflect.get(globalThis, owner);
    if (member === undefined) keepOriginal(globalThis, owner);
    else keepOriginal((prototype ? builtIn.prototype : builtIn) ?? {}, member);
  }
}

module.exports = { shieldLibraryFrom };
