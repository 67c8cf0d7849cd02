// The `readline` module.
'use strict';

const { checkType, codedError } = require('../../web/errors.js');
const { exportLazily } = require('../../language/lazy-exports.js');
const { LineReader, askPromised } = require('../line-reader.js');
const { tick } = require('../loop.js');
const { refuseCalls } = require('../../language/unmodelled.js');

class Interface extends LineReader {
  /** @type {(query: string, options: any, callback?: any) => void} */
  question(query, options, callback) {
    const answer = typeof options === 'function' ? options : callback;
    if (typeof answer === 'function') LineReader.ask(this, query, options?.signal, answer);
  }
}

Object.defineProperty(Interface.prototype.question, Symbol.for('nodejs.util.promisify.custom'), {
  /** @type {(this: Interface, query: string, options?: object) => Promise<string>} */
  value(query, options) {
    return askPromised(this, query, options);
  },
});

/**
 * Writes an escape sequence, if there is one and somewhere to write it.
 * @type {(stream: any, sequence: string, callback: any) => boolean}
 */
function control(stream, sequence, callback) {
  if (callback !== undefined) checkType(callback, 'function', 'callback');
  if (stream && sequence) return stream.write(sequence, callback);
  if (callback) tick('readline', () => callback(null), callback);
  return true;
}

/** @type {(distance: number, back: string, forward: string) => string} */
const move = (distance, back, forward) =>
  distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forward}` : '';

/** @type {Record<string, (...args: any[]) => unknown>} */
const readline = {
  createInterface: (...args) => new Interface(...args),
  clearLine: (stream, side, callback) => control(stream, `\x1b[${side < 0 ? 1 : side > 0 ? 0 : 2}K`, callback),
  clearScreenDown: (stream, callback) => control(stream, '\x1b[0J', callback),
  moveCursor: (stream, dx, dy, callback) => control(stream, move(dx, 'D', 'C') + move(dy, 'A', 'B'), callback),
  cursorTo(stream, x, y, callback) {
    if (typeof y === 'function') [y, callback] = [undefined, y];
    const [hasColumn, hasRow] = [x, y].map((value) => typeof value === 'number');
    if (stream && hasRow && !hasColumn) {
      throw codedError(TypeError, 'ERR_INVALID_CURSOR_POS', 'Cannot set cursor row without setting its column');
    }
    return control(stream, hasRow ? `\x1b[${y + 1};${x + 1}H` : hasColumn ? `\x1b[${x + 1}G` : '', callback);
  },
};
exportLazily(readline, { Interface: () => Interface, promises: () => require('./readline/promises.js') });
refuseCalls(readline, 'readline', ['emitKeypressEvents']);

module.exports = readline;
