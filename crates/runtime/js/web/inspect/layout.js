// Decides where an object's printed entries break into lines and columns. Like the printer, it avoids `map`, `reduce`
// and their kin, which programs replace as an exercise.
'use strict';

const { stripTerminalCodes, width } = require('./text.js');

/** The comma and the space after an entry. */
const GAP = 2;

/**
 * How many columns suit a list: roughly a square of text, a character being 2.5 times as tall as it is wide.
 * @param {number[]} widths
 * @param {number} entryCount With the "more items" entry, which has no width here.
 * @param {number} room
 * @param {number} compact
 */
function columnCount(widths, entryCount, room, compact) {
  let total = 0;
  let cell = GAP;
  for (const each of widths) {
    total += each + GAP;
    cell = Math.max(cell, each + GAP);
  }
  const oneEntryDominates = total / cell <= 5 && cell > 6 + GAP;
  if (!(cell * 3 < room) || oneEntryDominates) return 1;
  const typical = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(Math.sqrt(2.5 * typical * widths.length) / typical);
  return Math.min(square, Math.floor(room / cell), compact * 4, 15);
}

/**
 * Sets short entries in aligned columns: numbers to the right, anything else to the left.
 * @param {string[]} entries
 * @param {any} list
 * @param {InspectOptions} options
 * @param {number} indent
 */
function intoRows(entries, list, options, indent) {
  const cells = entries.length > options.maxArrayLength ? entries.slice(0, -1) : entries;
  const widths = Array.from(cells, (cell) => width(cell));
  const columns = columnCount(widths, entries.length, options.breakLength - indent, Number(options.compact));
  if (columns <= 1) return entries;

  /** @type {number[]} */
  const widest = [];
  let numeric = true;
  for (let index = 0; index < entries.length; index++) {
    widest[index % columns] = Math.max(widest[index % columns] ?? 0, widths[index] ?? 0);
    numeric &&= typeof list[index] === 'number' || typeof list[index] === 'bigint';
  }
  const rows = [];
  for (let first = 0; first < cells.length; first += columns) {
    const last = Math.min(first + columns, cells.length) - 1;
    let row = '';
    for (let index = first; index <= last; index++) {
      const padding = ' '.repeat(widest[index - first] - widths[index]);
      row += numeric ? padding + cells[index] : cells[index];
      if (index < last) row += numeric ? ', ' : `, ${padding}`;
    }
    rows.push(row);
  }
  return rows.concat(entries.slice(cells.length));
}

/**
 * @param {string[]} entries
 * @param {number} taken Columns that are spoken for.
 * @param {InspectOptions} options
 */
function fits(entries, taken, options) {
  let length = taken + entries.length;
  if (length + entries.length > options.breakLength) return false;
  for (const entry of entries) length += (options.colors ? stripTerminalCodes(entry) : entry).length;
  return !(length > options.breakLength);
}

/**
 * @param {string[]} entries
 * @param {{ lead: string, open: string, close: string, list?: unknown }} frame `list` is the array, if it is one.
 * @param {InspectOptions} options
 * @param {number} indent
 * @param {number} levelsInside How far below this object the last printed object lies.
 */
function arrange(entries, { lead, open, close, list }, options, indent, levelsInside) {
  const newline = `\n${' '.repeat(indent)}`;
  const { compact } = options;
  if (compact === true) {
    const start = lead ? `${open} ${lead}` : open;
    if (fits(entries, 0, options) && !lead.includes('\n')) return `${start} ${entries.join(', ')} ${close}`;
    return `${start}${start.length === 1 ? ' ' : `${newline}  `}${entries.join(`,${newline}  `)} ${close}`;
  }

  const start = lead ? `${lead} ${open}` : open;
  let rows = entries;
  if (typeof compact === 'number' && compact >= 1) {
    if (list !== undefined && entries.length > 6) rows = intoRows(entries, list, options, indent);
    const taken = entries.length + indent + open.length + lead.length + 10;
    if (levelsInside < compact && rows.length === entries.length && fits(rows, taken, options)) {
      const inside = rows.join(', ');
      if (!inside.includes('\n') && !lead.includes('\n')) return `${start} ${inside} ${close}`;
    }
  }
  return `${start}${newline}  ${rows.join(`,${newline}  `)}${newline}${close}`;
}

module.exports = { arrange };
