// Sets the items of a long list in aligned columns. Like the printer, it avoids `map`, `reduce` and their kin, which
// programs replace as an exercise.
'use strict';

const { width } = require('./terminal.js');

const SEPARATOR = ', ';
/** A character is about this many times as tall as it is wide. */
const CHARACTER_SHAPE = 2.5;

/**
 * What the choice of columns depends on. A slot is a cell with its separator.
 * @typedef {object} Measures
 * @property {number} cells
 * @property {number} entries The cells, and the "more items" entry if there is one.
 * @property {number} widestSlot
 * @property {number} allSlots
 * @property {number} room
 * @property {number} compact
 */

/**
 * Each gives the most columns that one concern allows, and the least of them is taken. The figures are Node's.
 * @type {Record<string, (measures: Measures) => number>}
 */
const COLUMN_LIMITS = {
  absolute: () => 15,
  option: ({ compact }) => 4 * compact,
  /** Fewer than three columns with room to spare are not worth having. */
  room: ({ room, widestSlot }) => (room > 3 * widestSlot ? Math.floor(room / widestSlot) : 1),
  /** One long item among a few short ones would leave the grid mostly blank. */
  balance: ({ allSlots, widestSlot }) => (widestSlot > 8 && allSlots <= 5 * widestSlot ? 1 : Infinity),
  /** The grid should look square. Uneven items count as narrower than their slots. */
  shape({ allSlots, cells, entries, widestSlot }) {
    const unevenness = Math.sqrt(widestSlot - allSlots / entries);
    const apparentWidth = Math.max(widestSlot - 3 - unevenness, 1);
    const side = Math.sqrt(CHARACTER_SHAPE * apparentWidth * cells);
    return Math.round(side / apparentWidth);
  },
};

class Grid {
  /** @type {{ text: string, width: number }[]} */
  #cells = [];
  /** @type {string[]} */
  #footer;

  /**
   * @param {string[]} entries
   * @param {InspectOptions} options
   * @param {number} indent
   */
  constructor(entries, options, indent) {
    const cells = entries.length > options.maxArrayLength ? entries.length - 1 : entries.length;
    this.#footer = entries.slice(cells);
    const room = options.breakLength - indent;
    const compact = Number(options.compact);
    const measures = { cells, entries: entries.length, widestSlot: 0, allSlots: 0, room, compact };
    for (const text of entries.slice(0, cells)) {
      const cell = { text, width: width(text) };
      this.#cells.push(cell);
      measures.widestSlot = Math.max(measures.widestSlot, cell.width + SEPARATOR.length);
      measures.allSlots += cell.width + SEPARATOR.length;
    }
    this.columns = Math.min(...Array.from(Object.values(COLUMN_LIMITS), (limit) => limit(measures)));
  }

  /**
   * Builds the rows side by side, a column at a time.
   * @param {'left' | 'right'} alignment
   */
  rows(alignment) {
    /** @type {string[]} */
    const rows = [];
    /** @type {string[]} What comes between each row's latest cell and its next, if it gets one. */
    const joints = [];
    for (let place = 0; place < this.columns; place++) {
      const column = this.#column(place);
      let widest = 0;
      for (const cell of column) widest = Math.max(widest, cell.width);
      for (const [row, cell] of column.entries()) {
        const padding = ' '.repeat(widest - cell.width);
        const before = place === 0 ? '' : rows[row] + joints[row];
        rows[row] = before + (alignment === 'right' ? padding : '') + cell.text;
        joints[row] = SEPARATOR + (alignment === 'left' ? padding : '');
      }
    }
    return rows.concat(this.#footer);
  }

  /** @param {number} place */
  #column(place) {
    const column = [];
    for (let index = place; index < this.#cells.length; index += this.columns) column.push(this.#cells[index]);
    return column;
  }
}

module.exports = { Grid };
