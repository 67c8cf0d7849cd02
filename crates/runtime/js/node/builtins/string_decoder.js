// `StringDecoder`: decodes chunks of bytes without splitting a character between two of them.
'use strict';

const { bytesOf, codecOf, joinBytes, unfinishedUtf8, unfinishedUtf16 } = require('../../web/encodings.js');

const NOTHING = new Uint8Array(0);

/** @type {Record<string, ((bytes: Uint8Array) => number) | undefined>} How many bytes at the end must wait. */
const UNFINISHED = {
  utf8: unfinishedUtf8,
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,
  utf16le: unfinishedUtf16,
};

/** @type {WeakMap<object, Uint8Array>} */
const waiting = new WeakMap();

/**
 * A function, not a class, because old code inherits from it with `call`.
 * @this {{ encoding: string }}
 * @param {string} [encoding]
 */
function StringDecoder(encoding) {
  this.encoding = codecOf(encoding || undefined).name;
}

/** @param {string | ArrayBufferView} chunk */
StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  if (!ArrayBuffer.isView(chunk)) {
    throw require('../../web/errors.js').invalidArgType('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
  }
  const bytes = joinBytes(waiting.get(this) ?? NOTHING, bytesOf(chunk));
  const whole = bytes.length - (UNFINISHED[this.encoding]?.(bytes) ?? 0);
  waiting.set(this, bytes.slice(whole));
  return codecOf(this.encoding).decode(bytes.subarray(0, whole));
};

/** @param {string | ArrayBufferView} [chunk] */
StringDecoder.prototype.end = function end(chunk) {
  const text = chunk === undefined ? '' : this.write(chunk);
  const rest = waiting.get(this) ?? NOTHING;
  waiting.delete(this);
  return text + codecOf(this.encoding).decode(rest);
};

require('../../language/unmodelled.js').refuseReads(StringDecoder.prototype, 'StringDecoder.prototype', [
  'text',
  'lastChar',
  'lastNeed',
  'lastTotal',
]);

module.exports = { StringDecoder };
