// The SharedArrayBuffers that other threads know of. Each thread has a copy, which the runtime keeps in step.
'use strict';

/** @type {WeakMap<ArrayBufferLike, number>} */
const ids = new WeakMap();
/** @type {Map<number, SharedArrayBuffer>} */
const buffers = new Map();

/** @param {SharedArrayBuffer} buffer */
function share(buffer) {
  let id = ids.get(buffer);
  if (id === undefined) {
    id = binding('threads').share(new Uint8Array(buffer));
    ids.set(buffer, id);
    buffers.set(id, buffer);
  }
  return id;
}

/** @type {(id: number, length: number) => SharedArrayBuffer} */
function bufferOf(id, length) {
  let buffer = buffers.get(id);
  if (buffer === undefined) {
    buffer = new SharedArrayBuffer(length);
    ids.set(buffer, id);
    buffers.set(id, buffer);
    binding('threads').adopt(id, new Uint8Array(buffer));
  }
  return buffer;
}

module.exports = { bufferOf, ids, share };
