// The `readline/promises` module.
'use strict';

const { LineReader, askPromised } = require('../../line-reader.js');
const { refuseCalls } = require('../../../language/unmodelled.js');

class Interface extends LineReader {
  /** @type {(query: string, options?: object) => Promise<string>} */
  question(query, options) {
    return askPromised(this, query, options);
  }
}

module.exports = { Interface, createInterface: (/** @type {unknown[]} */ ...args) => new Interface(...args) };
refuseCalls(module.exports, 'readline/promises', ['Readline']);
