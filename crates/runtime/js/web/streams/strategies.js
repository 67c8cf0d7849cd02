// The two ways to measure a stream's backlog that the standard names.
'use strict';

const { checkObject, codedError } = require('../errors.js');
const { expose } = require('../interface.js');
const { printAs } = require('./common.js');

/** @type {(name: string, size: (chunk: any) => number) => Function} */
function strategy(name, size) {
  class Strategy {
    #limit;

    /** @param {{ highWaterMark?: number }} init */
    constructor(init) {
      checkObject(init, 'init');
      if (init.highWaterMark === undefined)
        throw codedError(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
      this.#limit = +init.highWaterMark;
    }

    get highWaterMark() {
      return this.#limit;
    }

    get size() {
      return size;
    }
  }
  expose(Object.defineProperty(Strategy, 'name', { value: name }));
  printAs(Strategy, ({ highWaterMark }) => ({ highWaterMark }));
  return Strategy;
}

module.exports = {
  ByteLengthQueuingStrategy: strategy('ByteLengthQueuingStrategy', (chunk) => chunk.byteLength),
  CountQueuingStrategy: strategy('CountQueuingStrategy', () => 1),
};
