// The global console. Logging plain text and numbers loads neither inspect nor the process's streams.
'use strict';

const { createMethods } = require('../../web/console/methods.js');
const stdio = require('../stdio.js');

/** @type {any} */
const console = Object.create({});
Object.assign(
  console,
  createMethods(console, {
    write: (fd, text) => stdio.write(fd, text),
    options: () => undefined,
    indent: '',
    groupWidth: 2,
  }),
  {
    Console: /** @type {any} */ (undefined),
    // These three speak only to an attached debugger.
    profile() {},
    profileEnd() {},
    timeStamp() {},
    context: () => binding('host').refuse('console.context'),
    createTask: () => binding('host').refuse('console.createTask'),
  },
);

/**
 * @this {object}
 * @param {unknown[]} args
 * @returns {object}
 */
function Console(...args) {
  if (!new.target) return Reflect.construct(Console, args);
  return require('../console/instance.js').setUp(this, Console.prototype, args);
}
Object.defineProperty(Console, Symbol.hasInstance, {
  value: (/** @type {any} */ value) =>
    value === console || Object.prototype.isPrototypeOf.call(Console.prototype, value),
});
console.Console = Console;

Object.defineProperties(console, {
  [Symbol.toStringTag]: { value: 'console', configurable: true },
  _stdout: { get: () => require('./process.js').stdout, configurable: true },
  _stderr: { get: () => require('./process.js').stderr, configurable: true },
});

module.exports = console;
