// The bodies of the language's locale-aware methods.
'use strict';

const number = () => require('./number.js');

/** @typedef {(receiver: any, args: any[], api: string) => unknown} Body */

/** @type {(shows: { date?: boolean, time?: boolean }) => Body} */
const dateText =
  (shows) =>
  (date, [locales, options], api) =>
    Number.isNaN(Date.prototype.getTime.call(date))
      ? 'Invalid Date'
      : require('./date.js').dateFormatter(api, locales, options, shows)(date);

/** @type {(owner: NumberConstructor | BigIntConstructor) => Body} */
const numberText =
  ({ prototype }) =>
  (value, [locales, options], api) =>
    number().numberFormatter(api, locales, options)(Reflect.apply(prototype.valueOf, value, []));

/** @type {(method: 'toUpperCase' | 'toLowerCase') => Body} Only a few languages have their own rules of case. */
const recased =
  (method) =>
  (text, [locales], api) =>
    /^(tr|az|lt|el|hy)\b/i.test(locales)
      ? binding('host').refuse(`${api} for the locale ${locales}`)
      : `${text}`[method]();

/** @type {Body} */
const listText = (list, [locales, options]) =>
  Array.from(list, (/** @type {any} */ item) => `${item?.toLocaleString(locales, options) ?? ''}`).join();

/** @type {Record<string, Body>} */
module.exports = {
  'Date.prototype.toLocaleString': dateText({ date: true, time: true }),
  'Date.prototype.toLocaleDateString': dateText({ date: true }),
  'Date.prototype.toLocaleTimeString': dateText({ time: true }),
  'Number.prototype.toLocaleString': numberText(Number),
  'BigInt.prototype.toLocaleString': numberText(BigInt),
  'Array.prototype.toLocaleString': listText,
  'TypedArray.prototype.toLocaleString': listText,
  'String.prototype.toLocaleUpperCase': recased('toUpperCase'),
  'String.prototype.toLocaleLowerCase': recased('toLowerCase'),
  'String.prototype.localeCompare': (text, [other, locales, options], api) =>
    require('./compare.js').comparer(api, locales, options)(`${text}`, `${other}`),
};
