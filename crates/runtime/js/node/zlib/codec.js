// One compression or decompression in progress, with its options, errors and costs.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { checkType, codedError, outOfRange } = require('../../web/errors.js');
const { refuse } = require('../../language/unmodelled.js');

const native = binding('zlib');

const LARGEST_CHUNK = 16 << 20;
const FLUSHES = { Z_NO_FLUSH: 0, Z_PARTIAL_FLUSH: 1, Z_SYNC_FLUSH: 2, Z_FULL_FLUSH: 3, Z_FINISH: 4, Z_BLOCK: 5 };
const RESULTS = {
  Z_OK: 0,
  Z_STREAM_END: 1,
  Z_NEED_DICT: 2,
  Z_ERRNO: -1,
  Z_STREAM_ERROR: -2,
  Z_DATA_ERROR: -3,
  Z_MEM_ERROR: -4,
  Z_BUF_ERROR: -5,
  Z_VERSION_ERROR: -6,
};

/** For each class: whether it compresses, and what zlib adds to the window bits to choose a wrapper. */
const FORMATS = /** @type {const} */ ({
  Deflate: [true, 0],
  Inflate: [false, 0],
  Gzip: [true, 16],
  Gunzip: [false, 16],
  DeflateRaw: [true, null],
  InflateRaw: [false, null],
  Unzip: [false, 32],
});

/** @typedef {keyof typeof FORMATS} Format */

/** @type {(options: Record<string, any>, name: string, range: [number, number], fallback: number) => number} */
function readOption(options, name, [min, max], fallback) {
  const value = options[name];
  if (value === undefined || Number.isNaN(value)) return fallback;
  checkType(value, 'number', `options.${name}`);
  if (value >= min && value <= max) return Math.trunc(value);
  throw outOfRange(`options.${name}`, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

let lastId = 0;

class Codec {
  #id = ++lastId;
  #compresses;
  /** Bytes of input taken so far, and bytes of the last input not yet taken. */
  consumed = 0;
  unconsumed = 0;

  /**
   * @param {Format} format
   * @param {Record<string, any>} options
   */
  constructor(format, options) {
    for (const name of ['dictionary', 'rejectGarbageAfterEnd']) if (options[name]) refuse(`the ${name} option of zlib`);
    const [compresses, wrapper] = FORMATS[format];
    const widest = !compresses && !options.windowBits;
    const window = widest ? 15 : Math.max(readOption(options, 'windowBits', [format === 'Gzip' ? 9 : 8, 15], 15), 9);
    const level = readOption(options, 'level', [-1, 9], -1);
    const memory = readOption(options, 'memLevel', [1, 9], 8);
    const strategy = readOption(options, 'strategy', [0, 4], 0);
    this.chunkSize = readOption(options, 'chunkSize', [64, Infinity], 16384);
    if (this.chunkSize > LARGEST_CHUNK) refuse('a zlib chunkSize over 16 MiB');
    this.flush = readOption(options, 'flush', [0, 5], FLUSHES.Z_NO_FLUSH);
    this.finishFlush = readOption(options, 'finishFlush', [0, 5], FLUSHES.Z_FINISH);
    this.maxOutputLength = readOption(options, 'maxOutputLength', [1, Number.MAX_SAFE_INTEGER], Infinity);
    this.#compresses = compresses;
    native.open(
      this.#id,
      wrapper === null ? -window : window + wrapper,
      compresses ? [level, memory, strategy] : undefined,
    );
  }

  /** @param {Uint8Array} bytes */
  feed(bytes) {
    native.feed(this.#id, bytes);
    this.unconsumed = bytes.length;
  }

  /**
   * Works until the input is used up or `room` bytes have come out.
   * @type {(flush: number, room: number) => { output: any, micros: number, error?: Error }}
   */
  step(flush, room) {
    const { output, taken, errno, message } = native.step(this.#id, flush, room);
    this.consumed += taken;
    this.unconsumed -= taken;
    const micros = 15 + (this.#compresses ? taken / 120 + output.length / 40 : output.length / 500);
    const code = Object.entries(RESULTS).find(([, value]) => value === errno)?.[0];
    return {
      output: Buffer.from(output),
      micros,
      error: errno ? Object.assign(new Error(message), { errno, code }) : undefined,
    };
  }

  close() {
    native.close(this.#id);
  }
}

/** @param {number} limit */
const tooLarge = (limit) =>
  codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${limit} bytes`);

module.exports = { Codec, FLUSHES, FORMATS, RESULTS, tooLarge };
