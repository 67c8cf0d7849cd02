// Text to bytes and back, in each of Buffer's encodings.
'use strict';

const { decodeBase64, decodeHex, decodeUtf8, encodeBase64, encodeHex, encodeUtf8 } = binding('values');

/**
 * @typedef {object} Codec
 * @property {string} name
 * @property {(text: string) => Uint8Array<ArrayBuffer>} encode
 * @property {(bytes: Uint8Array) => string} decode
 */

/** @param {Uint8Array | Uint16Array} codes */
function fromCodes(codes) {
  let text = '';
  for (let at = 0; at < codes.length; at += 8192) {
    text += Reflect.apply(String.fromCharCode, undefined, codes.subarray(at, at + 8192));
  }
  return text;
}

/**
 * @template {Uint8Array | Uint16Array} Codes
 * @param {string} text
 * @param {Codes} codes
 */
function fillCodes(text, codes) {
  for (let at = 0; at < text.length; at++) codes[at] = text.charCodeAt(at);
  return codes;
}

/** @type {Codec['encode']} */
const lowBytes = (text) => fillCodes(text, new Uint8Array(text.length));

/** @type {Codec['encode']} Either alphabet is taken, anything else is skipped, and padding ends the input. */
function fromBase64(text) {
  const digits = text.split('=', 1)[0].replaceAll('-', '+').replaceAll('_', '/');
  return decodeBase64(digits.replace(/[^A-Za-z0-9+/]/g, ''));
}

/** @type {Codec[]} */
const CODECS = [
  { name: 'utf8', encode: encodeUtf8, decode: decodeUtf8 },
  { name: 'latin1', encode: lowBytes, decode: fromCodes },
  { name: 'ascii', encode: lowBytes, decode: (bytes) => fromCodes(new Uint8Array(bytes).map((byte) => byte & 0x7f)) },
  { name: 'base64', encode: fromBase64, decode: (bytes) => encodeBase64(bytes, false) },
  { name: 'base64url', encode: fromBase64, decode: (bytes) => encodeBase64(bytes, true) },
  { name: 'hex', encode: decodeHex, decode: encodeHex },
  {
    name: 'utf16le',
    encode: (text) => new Uint8Array(fillCodes(text, new Uint16Array(text.length)).buffer),
    decode: (bytes) => fromCodes(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
  },
];

const ALIASES = { 'utf-8': 'utf8', binary: 'latin1', 'utf-16le': 'utf16le', ucs2: 'utf16le', 'ucs-2': 'utf16le' };

/**
 * @param {unknown} encoding
 * @returns {Codec | undefined}
 */
function findCodec(encoding) {
  const spelled = `${encoding}`.toLowerCase();
  const name = Object.hasOwn(ALIASES, spelled) ? Reflect.get(ALIASES, spelled) : spelled;
  return CODECS.find((codec) => codec.name === name);
}

/**
 * The codec of an encoding's name, UTF-8 by default. An unknown name throws.
 * @param {unknown} encoding
 */
function codecOf(encoding) {
  const codec = encoding === undefined ? CODECS[0] : findCodec(encoding);
  if (codec) return codec;
  throw require('./errors.js').codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

/**
 * How many bytes at the end are the start of a UTF-8 character that is not complete.
 * @param {Uint8Array} bytes
 */
function unfinishedUtf8(bytes) {
  for (let back = 1; back <= 3 && back <= bytes.length; back++) {
    const byte = bytes[bytes.length - back];
    if ((byte & 0xc0) !== 0x80) {
      const needed = Math.clz32(~byte << 24);
      return needed <= 4 && needed > back ? back : 0;
    }
  }
  return 0;
}

/**
 * The same for UTF-16: half a code unit, and a high surrogate before it.
 * @param {Uint8Array} bytes
 */
function unfinishedUtf16(bytes) {
  const odd = bytes.length % 2;
  return (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8 ? odd + 2 : odd;
}

/**
 * A plain view of the bytes of a buffer or a view.
 * @param {ArrayBufferLike | ArrayBufferView} source
 */
const bytesOf = (source) =>
  ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);

/** @type {(head: Uint8Array, tail: Uint8Array) => Uint8Array} */
function joinBytes(head, tail) {
  if (head.length === 0) return tail;
  const joined = new Uint8Array(head.length + tail.length);
  joined.set(head);
  joined.set(tail, head.length);
  return joined;
}

/**
 * @param {unknown} value
 * @returns {value is ArrayBuffer}
 */
const isAnyArrayBuffer = (value) => binding('values').classOf(value).endsWith('ArrayBuffer');

/** @param {ArrayBufferLike} buffer */
function isDetached(buffer) {
  try {
    return !new Uint8Array(buffer, 0, 0);
  } catch {
    return true;
  }
}

/**
 * The start of some encoded text that fits in `room` bytes without cutting a character.
 * @type {(codec: Codec, text: string, room: number) => Uint8Array}
 */
function encodeWithin(codec, text, room) {
  const bytes = codec.encode(text);
  let count = Math.min(bytes.length, room);
  if (codec.name === 'utf16le') count -= count % 2;
  while (codec.name === 'utf8' && (bytes[count] & 0xc0) === 0x80) count--;
  return bytes.subarray(0, count);
}

module.exports = {
  bytesOf,
  codecOf,
  encodeWithin,
  findCodec,
  isAnyArrayBuffer,
  isDetached,
  joinBytes,
  unfinishedUtf8,
  unfinishedUtf16,
};
