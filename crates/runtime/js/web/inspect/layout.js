// Lays out an object's printed entries. The `compact` option picks a list of forms, and the first that suits is used.
'use strict';

const { stripTerminalCodes } = require('./terminal.js');

/**
 * An object whose entries are printed, and where it stands.
 * @typedef {object} Box
 * @property {string[]} entries
 * @property {string} lead What stands before the bracket, such as `[Function: f]`.
 * @property {string} open
 * @property {string} close
 * @property {ArrayLike<unknown>} [list] The array, if it is one.
 * @property {number} indent
 * @property {number} levelsInside How far below this object the last printed object lies.
 * @property {InspectOptions} options
 */

/** @typedef {(box: Box) => string | undefined} Form Gives nothing if it does not suit. */

/** A list with no more items than this is never a grid. */
const SHORT_LIST = 6;
/** What a line keeps free for the key that may stand before it. */
const MARGIN = 10;

/**
 * Whether the entries are too long for one line.
 * @param {Box} box
 * @param {{ perEntry: number, fixed: number }} overhead
 */
function overflows({ entries, options }, { perEntry, fixed }) {
  let free = options.breakLength - fixed;
  for (const entry of entries) free -= perEntry + (options.colors ? stripTerminalCodes(entry) : entry).length;
  return free < 0;
}

/** @type {(box: Box) => string} */
const leadFirst = ({ lead, open }) => (lead ? `${lead} ${open}` : open);
/** @type {(box: Box) => string} */
const bracketFirst = ({ lead, open }) => (lead ? `${open} ${lead}` : open);
/** @type {(indent: number) => string} */
const newLine = (indent) => `\n${' '.repeat(indent)}`;

/** @type {(box: Box, rows?: string[]) => string} A row on each line, and the closing bracket on its own. */
function block(box, rows = box.entries) {
  const inner = newLine(box.indent + 2);
  return `${leadFirst(box)}${inner}${rows.join(`,${inner}`)}${newLine(box.indent)}${box.close}`;
}

/** @type {Form} Short items in columns: numbers to the right, anything else to the left. */
function grid(box) {
  const { entries, list } = box;
  if (list === undefined || entries.length <= SHORT_LIST) return undefined;
  const table = new (require('./grid.js').Grid)(entries, box.options, box.indent);
  if (!(table.columns > 1)) return undefined;
  let isNumeric = true;
  for (let index = 0; isNumeric && index < entries.length; index++) {
    isNumeric = typeof list[index] === 'number' || typeof list[index] === 'bigint';
  }
  return block(box, table.rows(isNumeric ? 'right' : 'left'));
}

/** @type {Form} `{ a: 1, b: 2 }`, for the innermost levels only. */
function line(box) {
  const fixed = box.indent + box.lead.length + box.open.length + MARGIN;
  if (box.levelsInside >= Number(box.options.compact) || overflows(box, { perEntry: 2, fixed })) return undefined;
  const content = box.entries.join(', ');
  return `${box.lead}${content}`.includes('\n') ? undefined : `${leadFirst(box)} ${content} ${box.close}`;
}

/** @type {Form} The same at any level, with the lead inside the bracket. */
function denseLine(box) {
  if (box.lead.includes('\n') || overflows(box, { perEntry: 1, fixed: 0 })) return undefined;
  return `${bracketFirst(box)} ${box.entries.join(', ')} ${box.close}`;
}

/** @type {(box: Box) => string} An entry on each line, with the brackets on the first and last of them. */
function denseBlock(box) {
  const start = bracketFirst(box);
  const inner = newLine(box.indent + 2);
  return `${start}${start.length === 1 ? ' ' : inner}${box.entries.join(`,${inner}`)} ${box.close}`;
}

const STYLES = {
  usual: { preferred: [grid, line], otherwise: block },
  dense: { preferred: [denseLine], otherwise: denseBlock },
  airy: { preferred: [], otherwise: block },
};

/** @param {number | boolean} compact */
function styleFor(compact) {
  if (compact === true) return STYLES.dense;
  return typeof compact === 'number' && compact >= 1 ? STYLES.usual : STYLES.airy;
}

/** @param {Box} box */
function arrange(box) {
  const { preferred, otherwise } = styleFor(box.options.compact);
  for (const form of preferred) {
    const text = form(box);
    if (text !== undefined) return text;
  }
  return otherwise(box);
}

module.exports = { arrange };
