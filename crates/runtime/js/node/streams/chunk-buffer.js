// The chunks that a readable stream holds: objects, bytes, or text once it has an encoding.
'use strict';

const { Fifo, bufferClass } = require('./common.js');

/** @typedef {any} Chunk */

class ChunkBuffer {
  /** @type {InstanceType<typeof Fifo<Chunk>>} */
  #chunks = new Fifo();
  /** How many objects, bytes or characters it holds. */
  length = 0;
  /** @type {{ encoding: string, write(bytes: Chunk): string, end(): string } | null} */
  decoder = null;

  /** @param {import('./life.js').StreamSide} side */
  constructor(side) {
    this.side = side;
  }

  get encoding() {
    return this.decoder?.encoding ?? null;
  }

  get firstSize() {
    return this.length === 0 ? 0 : this.side.sizeOf(this.#chunks.peek());
  }

  toArray() {
    return this.#chunks.toArray();
  }

  /** @type {(chunk: Chunk, end: 'push' | 'unshift') => void} */
  add(chunk, end) {
    this.length += this.side.sizeOf(chunk);
    this.#chunks[end](chunk);
  }

  /**
   * Removes `size` units from the front, as one chunk.
   * @param {number} size
   */
  take(size) {
    this.length -= size;
    if (this.side.objectMode) return this.#chunks.shift();
    const parts = [];
    let missing = size;
    while (missing > 0) {
      const part = this.#chunks.shift();
      if (part.length > missing) this.#chunks.unshift(part.slice(missing));
      parts.push(part.length > missing ? part.slice(0, missing) : part);
      missing -= part.length;
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : bufferClass().concat(parts);
  }

  /**
   * Turns what it holds, and all that follows, into text.
   * @param {string | undefined} encoding
   * @param {boolean} isComplete No more bytes will come, so an unfinished character is decoded too.
   */
  decodeAs(encoding, isComplete) {
    const { StringDecoder } = require('../builtins/string_decoder.js');
    const decoder = Reflect.construct(StringDecoder, [encoding]);
    let text = '';
    for (const chunk of this.#chunks.takeAll()) text += decoder.write(chunk);
    if (isComplete) text += decoder.end();
    if (text !== '') this.#chunks.push(text);
    this.length = text.length;
    this.decoder = decoder;
  }

  /** Adds the unfinished character that the decoder still holds. */
  flushDecoder() {
    const rest = this.decoder?.end();
    if (rest) this.add(rest, 'push');
  }
}

module.exports = { ChunkBuffer };
