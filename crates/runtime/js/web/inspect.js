// `util.inspect` and `util.format`.
'use strict';

const { Printer, customSymbol } = require('./inspect/printer.js');
const { unstyled } = require('./inspect/text.js');

const defaults = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

/**
 * @param {unknown} value
 * @param {any} [options] Or, in the old signature, `showHidden` followed by `depth` and `colors`.
 * @param {any[]} positional
 * @returns {string}
 */
function inspect(value, options, ...positional) {
  /** @type {InspectOptions} */
  const chosen = { stylize: unstyled, ...defaults };
  if (positional[0] !== undefined) chosen.depth = positional[0];
  if (positional[1] !== undefined) chosen.colors = positional[1];
  if (typeof options === 'boolean') chosen.showHidden = options;
  else Object.assign(chosen, options);
  if (chosen.colors) chosen.stylize = require('./inspect/colors.js').stylize;
  if (chosen.maxArrayLength === null) chosen.maxArrayLength = Infinity;
  if (chosen.maxStringLength === null) chosen.maxStringLength = Infinity;
  return new Printer(chosen, inspect).print(value, 0);
}

inspect.custom = customSymbol;
inspect.defaultOptions = defaults;
Object.defineProperty(inspect, 'defaultOptions', { value: defaults, enumerable: false, writable: true });
for (const table of /** @type {const} */ (['colors', 'styles'])) {
  Object.defineProperty(inspect, table, {
    enumerable: true,
    get: () => require('./inspect/colors.js').theme[table],
    set(value) {
      require('./inspect/colors.js').theme[table] = value;
    },
  });
}

/**
 * @param {any} options
 * @param {unknown[]} args
 * @returns {string}
 */
function formatList(options, args) {
  let text = '';
  let used = 0;
  if (args.length > 1 && typeof args[0] === 'string' && args[0].includes('%')) {
    [text, used] = require('./inspect/specifiers.js').substitute(args[0], args, options, inspect);
  }
  for (let index = used; index < args.length; index++) {
    const value = args[index];
    text += (index > 0 ? ' ' : '') + (typeof value === 'string' ? value : inspect(value, options));
  }
  return text;
}

/** @param {unknown[]} args */
function format(...args) {
  return formatList(undefined, args);
}

module.exports = { defaults, inspect, format, formatList };
