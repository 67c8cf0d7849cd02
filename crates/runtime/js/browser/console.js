// A page's `console` and `alert`. Objects are laid out as Node's `util.inspect` has them.
'use strict';

const { createMethods } = require('../web/console/methods.js');

const host = binding('host');
const page = binding('page');

const hasClicks = page.clicks.length > 0;

/** @type {(fd: 1 | 2, text: string) => void} */
function write(fd, text) {
  host.write(fd, text);
  if (hasClicks) page.printed();
}

/**
 * A browser's console folds an error's stack away, and names the window where Node would list it.
 * @param {unknown} value
 */
function brief(value) {
  if (value === globalThis) return '[object Window]';
  return value instanceof Error ? require('./faults.js').summarise(value) : value;
}

/** @type {any} */
const console = {};
const methods = createMethods(console, { write, options: () => undefined, indent: '', groupWidth: 2 });
Object.assign(console, methods, { profile() {}, profileEnd() {}, timeStamp() {} });
for (const name of ['log', 'info', 'debug', 'warn', 'error']) {
  console[name] = (/** @type {unknown[]} */ ...values) => methods[name](...values.map(brief));
}
Object.defineProperty(console, Symbol.toStringTag, { value: 'console', configurable: true });

/**
 * The dialog is dismissed at once. Its text goes to stderr, apart from what `console.log` prints.
 * @param {unknown[]} given
 */
function alert(...given) {
  write(2, `alert: ${given.length > 0 ? given[0] : ''}\n`);
}

module.exports = { alert, console };
