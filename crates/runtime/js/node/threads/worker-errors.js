// An exception that ends a worker, on its way to the parent. Unlike a structured clone, it keeps its properties.
'use strict';

const { ERROR_CLASSES, put } = require('../../web/clone.js');
const { PORTS } = require('../message-port.js');
const { pack, unpack } = require('./packing.js');

const { classOf } = binding('values');

/** @param {unknown} value */
function tryToPack(value) {
  try {
    return pack(value, [], PORTS);
  } catch {
    return undefined;
  }
}

/** @typedef {{ text: string } | { base: string, properties: [key: string, value: Report, enumerable: boolean][] }} Report */

/** @type {(thrown: any, seen?: Set<unknown>) => Report} */
function describeError(thrown, seen = new Set()) {
  if (classOf(thrown) !== 'Error' || seen.has(thrown)) {
    return { text: tryToPack(thrown) ?? pack(require('../../web/inspect.js').inspect(thrown), [], PORTS) };
  }
  seen.add(thrown);
  const base = Object.entries(ERROR_CLASSES).find(([, Class]) => thrown instanceof Class)?.[0] ?? '';
  const keys = new Set([...Object.getOwnPropertyNames(thrown), ...(thrown.name === (base || 'Error') ? [] : ['name'])]);
  const properties = [...keys]
    .filter((key) => typeof thrown[key] !== 'function')
    .map((key) => [key, describeError(thrown[key], seen), Object.prototype.propertyIsEnumerable.call(thrown, key)]);
  return { base, properties: /** @type {any} */ (properties) };
}

/** @type {(report: Report) => unknown} */
function rebuildError(report) {
  if ('text' in report) return unpack(report.text, PORTS).value;
  const error = new (Reflect.get(ERROR_CLASSES, report.base) ?? Error)();
  for (const [key, value, enumerable] of report.properties) put(error, key, rebuildError(value), enumerable);
  return error;
}

module.exports = { describeError, rebuildError };
