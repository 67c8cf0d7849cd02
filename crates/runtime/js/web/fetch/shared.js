// What the classes of `fetch` have in common.
'use strict';

const { refuse } = require('../../language/unmodelled.js');

/**
 * Calls `run` from the microtask `hops` steps on, or at once for none.
 * @type {(hops: number, run: () => void) => void}
 */
function afterHops(hops, run) {
  if (hops <= 0) run();
  else Promise.resolve().then(() => afterHops(hops - 1, run));
}

/**
 * Names a class, and prints its instances as that name and what `describe` gives.
 * @template T
 * @param {{ prototype: T, name: string }} Class
 * @param {(instance: T) => object} describe
 */
function nameAndPrint(Class, describe, name = Class.name) {
  /** @type {(this: T, depth: number, options: object) => string} */
  function print(_depth, options) {
    if (!rules.fetchClassesPrintTidily) refuse(`printing a ${name}`);
    return `${name} ${require('../inspect.js').inspect(describe(this), options)}`;
  }
  Object.defineProperties(Class.prototype, {
    [Symbol.toStringTag]: { value: name, configurable: true },
    [Symbol.for('nodejs.util.inspect.custom')]: { value: print, writable: true, configurable: true },
  });
}

/** @type {(source: any, names: string[]) => object} */
const pick = (source, names) => Object.fromEntries(names.map((name) => [name, source[name]]));

/** @type {(text: unknown, base?: string) => any} */
function parseUrl(text, base) {
  try {
    return new (require('../url/url.js').URL)(String(text), base);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

/** The mark of an argument that the library passes to its own constructors. */
const INTERNAL = Symbol('internal');

module.exports = { INTERNAL, afterHops, nameAndPrint, parseUrl, pick };
