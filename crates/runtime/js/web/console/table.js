// `console.table`.
'use strict';

const { invalidArgType } = require('../errors.js');
const { inspect } = require('../inspect.js');
const { width } = require('../inspect/terminal.js');

const { classOf, peekIterator } = binding('values');

/** @typedef {[heading: string, cells: string[]]} Column */

/**
 * @param {string} text
 * @param {number} columns
 */
function padded(text, columns) {
  const spare = columns - width(text);
  const left = rules.centresTableCells ? Math.floor(spare / 2) : 0;
  return ' '.repeat(left + 1) + text + ' '.repeat(spare - left + 1);
}

/** @param {Column[]} columns The first one has a cell in every row. */
function draw(columns) {
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((most, cell) => Math.max(most, width(cell)), width(heading)),
  );
  /** @type {(corners: string) => string} */
  const rule = (corners) => corners[0] + widths.map((each) => '─'.repeat(each + 2)).join(corners[1]) + corners[2];
  /** @type {(cellOf: (column: Column) => string) => string} */
  const row = (cellOf) => `│${columns.map((column, index) => padded(cellOf(column), widths[index])).join('│')}│`;
  const body = columns[0][1].map((_, index) => row(([, cells]) => cells[index] ?? ''));
  return [rule('┌┬┐'), row(([heading]) => heading), rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

/**
 * @param {unknown} iterator A Map's or a Set's.
 * @param {(value: unknown) => string} show
 * @returns {Column[]}
 */
function iterationColumns(iterator, show) {
  const [flat, paired] = peekIterator(iterator);
  const cells = flat.map(show);
  /** @type {(parity: number) => string[]} */
  const half = (parity) => cells.filter((_, index) => index % 2 === parity);
  const keyed = paired && classOf(iterator) === 'Map Iterator';
  const values = keyed ? half(1) : cells;
  /** @type {Column[]} */
  const keys = keyed ? [['Key', half(0)]] : [];
  return [['(iteration index)', values.map((_, index) => show(index))], ...keys, ['Values', values]];
}

/**
 * @param {any} data
 * @param {string[] | undefined} wanted
 * @param {(value: unknown) => string} show
 * @returns {Column[]}
 */
function propertyColumns(data, wanted, show) {
  const names = Object.keys(data);
  /** @type {Record<string, string[]>} */
  const byKey = Object.create(null);
  /** @type {string[]} */
  const primitives = [];
  names.forEach((name, row) => {
    const item = data[name];
    const isObject = Object(item) === item;
    if (!isObject && !wanted) primitives[row] = show(item);
    for (const key of wanted ?? (isObject ? Object.keys(item) : [])) {
      (byKey[key] ??= [])[row] = isObject && Object.hasOwn(item, key) ? show(item[key]) : '';
    }
  });
  /** @type {Column[]} */
  const values = primitives.length > 0 ? [['Values', primitives]] : [];
  return [['(index)', names], ...Object.entries(byKey), ...values];
}

/**
 * The table as text, or `data` itself if it has no rows to show.
 * @param {any} data
 * @param {string[] | undefined} wanted
 * @param {object | undefined} options
 */
function tabulate(data, wanted, options) {
  if (wanted !== undefined && !Array.isArray(wanted))
    throw invalidArgType('properties', 'an instance of Array', wanted);
  if (data === null || typeof data !== 'object') return data;
  /** @type {(value: any) => string} */
  const show = (value) => {
    const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
    const depth = isRecord && Object.keys(value).length > 2 ? -1 : 0;
    return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity, ...options });
  };
  const iterable = /^(Map|Set)( Iterator)?$/.test(classOf(data));
  return draw(iterable ? iterationColumns(data[Symbol.iterator](), show) : propertyColumns(data, wanted, show));
}

module.exports = { tabulate };
