// The `stream/consumers` module: reads a whole stream into one value.
'use strict';

const { refuseCalls } = require('../../../language/unmodelled.js');
const { Buffer } = require('../buffer.js');

/** @typedef {AsyncIterable<any>} Source */

/** @param {Source} stream */
async function arrayBuffer(stream) {
  const parts = [];
  for await (const chunk of stream) {
    const isView = ArrayBuffer.isView(chunk);
    parts.push(isView ? Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength) : Buffer.from(String(chunk)));
  }
  // Node joins them in a Blob, and reading that takes microtasks.
  for (let hops = 1 + 2 * (rules.consumersJoinByChunk ? parts.length : 1); hops > 0; hops--) await null;
  return new Uint8Array(Buffer.concat(parts)).buffer;
}

/** @param {Source} stream */
async function text(stream) {
  const decoder = new /** @type {any} */ (require('../util.js')).TextDecoder();
  let all = '';
  for await (const chunk of stream) all += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return all + decoder.decode();
}

module.exports = {
  arrayBuffer,
  buffer: async (/** @type {Source} */ stream) => Buffer.from(await arrayBuffer(stream)),
  bytes: async (/** @type {Source} */ stream) => new Uint8Array(await arrayBuffer(stream)),
  text,
  json: async (/** @type {Source} */ stream) => JSON.parse(await text(stream)),
};
refuseCalls(module.exports, 'stream/consumers', ['blob']);
