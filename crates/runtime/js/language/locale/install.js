// Replaces the engine's locale-aware methods, which know no locale, with ones that load their bodies on first use.
'use strict';

/**
 * @param {any} prototype
 * @param {string} owner
 * @param {string[]} names
 */
function localize(prototype, owner, names) {
  for (const name of names) {
    const { [name]: value } = {
      /** @param {unknown[]} args */
      [name](...args) {
        const api = `${owner}.prototype.${name}`;
        return require('./methods.js')[api](this, args, api);
      },
    };
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

localize(Number.prototype, 'Number', ['toLocaleString']);
localize(BigInt.prototype, 'BigInt', ['toLocaleString']);
localize(Array.prototype, 'Array', ['toLocaleString']);
localize(Object.getPrototypeOf(Uint8Array.prototype), 'TypedArray', ['toLocaleString']);
localize(String.prototype, 'String', ['localeCompare', 'toLocaleUpperCase', 'toLocaleLowerCase']);

module.exports = { localize };
