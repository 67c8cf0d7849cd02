// `CompressionStream` and `DecompressionStream`: the streams of `zlib`, seen as web streams.
'use strict';

const { refuse } = require('../../language/unmodelled.js');
const { invalidArgValue } = require('../../web/errors.js');
const { expose } = require('../../web/interface.js');
const { printAs } = require('../../web/streams/common.js');
const zlib = require('../builtins/zlib.js');
const { duplexToWeb } = require('../streams/to-web.js');

/** @type {(name: string, makers: Record<string, string>) => Function} */
function codecStream(name, makers) {
  class CodecStream {
    #sides;

    /** @param {string} format */
    constructor(format) {
      if (format === 'brotli') refuse(`a ${name} for brotli`);
      if (!Object.hasOwn(makers, format)) throw invalidArgValue('format', format);
      this.#sides = duplexToWeb(Reflect.get(zlib, makers[format])());
    }

    get readable() {
      return this.#sides.readable;
    }

    get writable() {
      return this.#sides.writable;
    }
  }
  expose(Object.defineProperty(CodecStream, 'name', { value: name }));
  printAs(CodecStream, ({ readable, writable }) => ({ readable, writable }));
  return CodecStream;
}

module.exports = {
  CompressionStream: codecStream('CompressionStream', {
    deflate: 'createDeflate',
    'deflate-raw': 'createDeflateRaw',
    gzip: 'createGzip',
  }),
  DecompressionStream: codecStream('DecompressionStream', {
    deflate: 'createInflate',
    'deflate-raw': 'createInflateRaw',
    gzip: 'createGunzip',
  }),
};
