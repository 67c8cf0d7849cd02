// The `%` specifiers of `util.format` and `console.log`.
'use strict';

const { isLanguageClass, ownConstructor } = require('./names.js');
const { behindProxies } = require('./proxies.js');
const { numberText } = require('./text.js');

/**
 * Whether the program, not the language, says how an object becomes a string.
 * @param {object} object
 */
function convertsItself(object) {
  const value = behindProxies(object);
  const hooks = (rules.formatHonoursToPrimitive ? ['toString', Symbol.toPrimitive] : ['toString']).filter(
    (hook) => typeof value?.[hook] === 'function',
  );
  if (hooks.length === 0) return false;
  let holder = value;
  while (!hooks.some((hook) => Object.hasOwn(holder, hook))) holder = Object.getPrototypeOf(holder);
  return holder === value || !isLanguageClass(ownConstructor(holder));
}

/** @typedef {((value: unknown, options?: object) => string) & { defaultOptions: Partial<InspectOptions> }} Inspect */
/** @typedef {(value: any, options: Partial<InspectOptions> | undefined, inspect: Inspect) => string} Conversion */

/** @type {(parse: (value: any) => number, keepsBigInt: boolean) => Conversion} */
const numeric = (parse, keepsBigInt) => (value, options, inspect) => {
  if (typeof value === 'symbol') return 'NaN';
  const separated = options?.numericSeparator ?? inspect.defaultOptions.numericSeparator;
  return numberText(keepsBigInt && typeof value === 'bigint' ? value : parse(value), Boolean(separated));
};

/** @type {Record<string, Conversion>} */
const CONVERSIONS = {
  d: numeric(Number, true),
  i: numeric(parseInt, true),
  f: numeric(parseFloat, false),
  c: () => '',
  O: (value, options, inspect) => inspect(value, options),
  o: (value, options, inspect) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  s(value, options, inspect) {
    if (typeof value === 'number' || typeof value === 'bigint') return CONVERSIONS.d(value, options, inspect);
    if (typeof value !== 'object' || value === null || convertsItself(value)) return String(value);
    return inspect(value, { ...options, compact: 3, colors: false, depth: 0 });
  },
  j(value) {
    try {
      return `${JSON.stringify(value)}`;
    } catch (error) {
      if (error instanceof TypeError && /circular/.test(error.message)) return '[Circular]';
      throw error;
    }
  },
};

/**
 * @param {string} template
 * @param {unknown[]} args The template, then its values.
 * @param {Partial<InspectOptions> | undefined} options
 * @param {Inspect} inspect
 * @returns {[string, number]} The text, and how many of `args` it used.
 */
function substitute(template, args, options, inspect) {
  let used = 1;
  const text = template.replace(/%([%difcOosj])/g, (specifier, letter) => {
    if (letter === '%') return '%';
    return used < args.length ? CONVERSIONS[letter](args[used++], options, inspect) : specifier;
  });
  return [text, used];
}

module.exports = { substitute };
