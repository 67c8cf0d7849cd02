// `Intl`: formatting and comparing in US English. The rest is refused.
'use strict';

const { refuseCalls } = require('../unmodelled.js');

const Intl = Object.defineProperty({}, Symbol.toStringTag, { value: 'Intl', configurable: true });

/**
 * Defines a class that is called with or without `new`, and has one method, which is bound.
 * @param {string} name
 * @param {string} method
 * @param {(api: string, locales: unknown, options: unknown) => Function} make
 * @param {string[]} refused Its other methods.
 */
function defineService(name, method, make, refused) {
  const api = `Intl.${name}`;
  /** @type {(locales?: unknown, options?: unknown) => object} */
  const Service = function (locales, options) {
    return Object.create(Service.prototype, { [method]: { value: make(api, locales, options) } });
  };
  Object.defineProperty(Service, 'name', { value: name });
  Object.defineProperty(Service.prototype, Symbol.toStringTag, { value: api });
  refuseCalls(Service, api, ['supportedLocalesOf']);
  refuseCalls(Service.prototype, `${api}.prototype`, ['resolvedOptions', ...refused]);
  Reflect.set(Intl, name, Service);
}

const PARTS_AND_RANGES = ['formatToParts', 'formatRange', 'formatRangeToParts'];

defineService(
  'DateTimeFormat',
  'format',
  (api, locales, options) => {
    const format = require('./date.js').dateFormatter(
      api,
      locales,
      options,
      { date: true },
      { date: true, time: true },
    );
    return (/** @type {unknown} */ time = Date.now()) => {
      const date = new Date(Number(time));
      if (Number.isNaN(date.getTime())) throw new RangeError('Invalid time value');
      return format(date);
    };
  },
  PARTS_AND_RANGES,
);
defineService(
  'NumberFormat',
  'format',
  (api, locales, options) => {
    const format = require('./number.js').numberFormatter(api, locales, options);
    return (/** @type {unknown} */ value) => format(typeof value === 'bigint' ? value : Number(value));
  },
  PARTS_AND_RANGES,
);
defineService(
  'Collator',
  'compare',
  (api, locales, options) => {
    const compare = require('./compare.js').comparer(api, locales, options);
    return (/** @type {unknown} */ left, /** @type {unknown} */ right) => compare(`${left}`, `${right}`);
  },
  [],
);
refuseCalls(Intl, 'Intl', [
  ...['getCanonicalLocales', 'supportedValuesOf', 'PluralRules', 'RelativeTimeFormat', 'ListFormat', 'Locale'],
  ...['DisplayNames', 'Segmenter', 'DurationFormat'],
]);
for (const name of Object.keys(Intl)) Object.defineProperty(Intl, name, { enumerable: false });

module.exports = { Intl };
