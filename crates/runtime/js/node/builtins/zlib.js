// The `zlib` module: gzip, deflate and raw deflate, as streams, with callbacks and synchronously.
'use strict';

const { readBytes, viewOf } = require('../crypto/input.js');
const { checkInteger, checkType } = require('../../web/errors.js');
const loop = require('../loop.js');
const { refuse, refuseCalls } = require('../../language/unmodelled.js');
const { Codec, FLUSHES, FORMATS, RESULTS, tooLarge } = require('../zlib/codec.js');
const { Buffer } = require('./buffer.js');

loop.firstUse('zlib', 1000);

/** @typedef {import('../zlib/codec.js').Format} Format */

const SYNC_ROOM = 1 << 18;

/** @param {Format} format */
const streamClass = (format) => require('../zlib/stream.js').streamClass(format);

/** @type {(format: Format, api: string, input: unknown, options: Record<string, any>) => unknown} */
function convertNow(format, api, input, options) {
  if (options.info) refuse(`the info option of ${api}`);
  const bytes = readBytes(input, 'buffer', 'Buffer, TypedArray, DataView, or ArrayBuffer');
  const codec = new Codec(format, options);
  const parts = [];
  let [length, spent] = [0, 0];
  try {
    codec.feed(bytes);
    do {
      const { output, micros, error } = codec.step(codec.finishFlush, SYNC_ROOM);
      if (error) throw error;
      parts.push(output);
      spent += micros;
      length += output.length;
      if (length > codec.maxOutputLength) throw tooLarge(codec.maxOutputLength);
    } while (length === parts.length * SYNC_ROOM);
  } finally {
    codec.close();
    loop.block(api, spent);
  }
  return Buffer.concat(parts);
}

/** @type {(format: Format, api: string, input: unknown, options: any, callback: any) => void} */
function convertInPool(format, api, input, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  checkType(callback, 'function', 'callback');
  const engine = new (streamClass(format))(options, { api, callback });
  /** @type {Uint8Array[]} */
  const parts = [];
  let length = 0;
  /** @param {Error} error */
  const fail = (error) => {
    engine.removeAllListeners('end').close();
    callback(error);
  };
  engine.on('data', (/** @type {Uint8Array} */ part) => {
    parts.push(part);
    length += part.length;
    if (length > options?.maxOutputLength) fail(tooLarge(options.maxOutputLength));
  });
  engine.on('error', fail).on('end', () => {
    const buffer = Buffer.concat(parts);
    engine.close();
    callback(null, options?.info ? { buffer, engine } : buffer);
  });
  engine.end(viewOf(input) ?? input);
}

/** @type {Record<string, any>} */
const zlib = {
  constants: {
    ...FLUSHES,
    ...RESULTS,
    ...{ Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1 },
    ...{ Z_FILTERED: 1, Z_HUFFMAN_ONLY: 2, Z_RLE: 3, Z_FIXED: 4, Z_DEFAULT_STRATEGY: 0 },
    ...{ Z_MIN_WINDOWBITS: 8, Z_MAX_WINDOWBITS: 15, Z_DEFAULT_WINDOWBITS: 15 },
    ...{ Z_MIN_CHUNK: 64, Z_MAX_CHUNK: Infinity, Z_DEFAULT_CHUNK: 16384 },
    ...{ Z_MIN_MEMLEVEL: 1, Z_MAX_MEMLEVEL: 9, Z_DEFAULT_MEMLEVEL: 8 },
    ...{ Z_MIN_LEVEL: -1, Z_MAX_LEVEL: 9, Z_DEFAULT_LEVEL: -1 },
  },
  codes: Object.freeze({
    ...RESULTS,
    ...Object.fromEntries(Object.entries(RESULTS).map(([name, value]) => [value, name])),
  }),
  /** @type {(data: unknown, value?: number) => number} */
  crc32(data, value = 0) {
    checkInteger(value, 'value', 0, 2 ** 32 - 1);
    return binding('zlib').crc32(readBytes(data, 'data', 'Buffer, TypedArray, or DataView'), value);
  },
};

Object.defineProperty(zlib, 'codes', { writable: false });
if (!rules.zlibHasCrc32) delete zlib.crc32;
for (const [name, value] of Object.entries(zlib.constants)) Object.defineProperty(zlib, name, { value });

/** @param {string} format */
const verbOf = (format) => format[0].toLowerCase() + format.slice(1);

for (const format of /** @type {Format[]} */ (Object.keys(FORMATS))) {
  const verb = verbOf(format);
  Object.defineProperty(zlib, format, { get: () => streamClass(format), enumerable: true, configurable: true });
  /** @param {unknown} options */
  zlib[`create${format}`] = (options) => new (streamClass(format))(options);
  /** @type {(input: unknown, options: unknown, callback?: unknown) => void} */
  zlib[verb] = (input, options, callback) => convertInPool(format, `zlib.${verb}`, input, options, callback);
  /** @type {(input: unknown, options?: Record<string, any>) => unknown} */
  zlib[`${verb}Sync`] = (input, options) => convertNow(format, `zlib.${verb}Sync`, input, options ?? {});
}

for (const format of ['BrotliCompress', 'BrotliDecompress', 'ZstdCompress', 'ZstdDecompress']) {
  refuseCalls(zlib, 'zlib', [format, `create${format}`, verbOf(format), `${verbOf(format)}Sync`]);
}

/** The constants of the other codecs, and of zlib's internal modes. */
const UNMODELLED_CONSTANT = /^(BROTLI_|ZSTD_|ZLIB_VERNUM$|(DE|IN)FLATE(RAW)?$|G?UNZIP$|GZIP$)/;
/** Those that HTTP packages read as they load. @type {Record<string, number>} */
const CODEC_SETTINGS = {
  BROTLI_OPERATION_PROCESS: 0,
  BROTLI_OPERATION_FLUSH: 1,
  BROTLI_OPERATION_FINISH: 2,
  BROTLI_PARAM_MODE: 0,
  BROTLI_PARAM_QUALITY: 1,
  ...(rules.zlibHasZstd && { ZSTD_e_continue: 0, ZSTD_e_flush: 1, ZSTD_e_end: 2 }),
};
zlib.constants = new Proxy(Object.freeze({ ...zlib.constants, ...CODEC_SETTINGS }), {
  get(known, name) {
    const isAbsent = !rules.zlibHasZstd && String(name).startsWith('ZSTD_');
    const isRefused = !(name in known) && !isAbsent && UNMODELLED_CONSTANT.test(String(name));
    return isRefused ? refuse(`zlib.constants.${String(name)}`) : known[name];
  },
});

refuseCalls(zlib, 'zlib', [
  'ZipBuffer',
  'ZipEntry',
  'ZipFile',
  'createZipArchive',
  'createZipArchiveSync',
  'getMaxZipContentSize',
  'setMaxZipContentSize',
  'zipFiles',
]);

module.exports = zlib;
