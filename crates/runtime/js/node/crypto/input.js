// Reads the arguments that `crypto` and `zlib` take as bytes.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { invalidArgType } = require('../../web/errors.js');

/**
 * A view of a buffer's bytes, or undefined for anything else.
 * @param {unknown} value
 */
function viewOf(value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return value instanceof ArrayBuffer || value instanceof SharedArrayBuffer ? new Uint8Array(value) : undefined;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {string} kinds The classes that the message lists.
 * @param {string} [encoding]
 * @returns {Uint8Array}
 */
function readBytes(value, name, kinds, encoding) {
  const bytes =
    typeof value === 'string' ? Buffer.from(value, encoding === 'buffer' ? 'utf8' : encoding) : viewOf(value);
  if (!bytes) throw invalidArgType(name, `of type string or an instance of ${kinds}`, value);
  return bytes;
}

module.exports = { readBytes, viewOf };
