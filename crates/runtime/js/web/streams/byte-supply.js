// The inside of a `ReadableStream` of type `bytes`, whose reads may bring a buffer to be filled.
'use strict';

const { invalidState, rangeError } = require('./common.js');
const { Supply } = require('./supply.js');

/**
 * @typedef {object} Target The buffer of a read.
 * @property {Uint8Array} bytes
 * @property {number} filled
 * @property {number} least How many bytes it needs.
 * @property {any} View The class of the view that it gives back.
 */
/** @typedef {import('./supply.js').Read & { target?: Target, isOwnBuffer?: boolean }} Read */

/** Takes a view's memory away from whoever gave it. @param {ArrayBufferView} view */
function takeOver({ buffer, byteOffset, byteLength }) {
  return new Uint8Array(/** @type {any} */ (buffer).transfer(), byteOffset, byteLength);
}

/** @param {Target} target */
function filledPart({ bytes, filled, View }) {
  const { buffer, byteOffset } = takeOver(bytes);
  return new View(buffer, byteOffset, filled / (View.BYTES_PER_ELEMENT ?? 1));
}

class ByteSupply extends Supply {
  /** The size of the buffer that a plain read is given. @type {number | undefined} */
  chunkSize;

  /** The buffer that the source may fill. */
  get target() {
    return /** @type {Read | undefined} */ (this.reads[0])?.target;
  }

  /** @param {ArrayBufferView} chunk */
  push(chunk) {
    if (!this.isOpen) return;
    const bytes = takeOver(chunk);
    const first = /** @type {Read | undefined} */ (this.reads[0]);
    if (first && !first.isOwnBuffer) {
      this.reads.shift();
      first.chunk(bytes);
    } else {
      this.backlog.add(bytes, bytes.length);
      this.#serve();
    }
    this.refill();
  }

  /** @param {Read} read */
  read(read) {
    if (this.chunkSize) read.target = { bytes: new Uint8Array(this.chunkSize), filled: 0, least: 1, View: Uint8Array };
    super.read(read);
  }

  /** @type {(view: any, min: number, read: Read) => void} */
  readInto(view, min, read) {
    this.disturbed = true;
    if (this.state === 'errored') return read.fail(this.error);
    const View = view instanceof Uint8Array ? Uint8Array : view.constructor;
    const target = { least: min * (view.BYTES_PER_ELEMENT ?? 1), filled: 0, View, bytes: takeOver(view) };
    if (this.state === 'closed') return read.end(filledPart(target));
    if (this.reads.length === 0 && this.#fill(target)) {
      this.afterTaking();
      return read.chunk(filledPart(target));
    }
    this.reads.push(Object.assign(read, { target, isOwnBuffer: true }));
    if (this.isEnding) return this.fail(invalidState('Partial read'));
    return this.refill();
  }

  /** The source has written into the first read's buffer. @param {number} count */
  respond(count) {
    const target = /** @type {Target} */ (this.target);
    if (this.state === 'closed') {
      if (count !== 0) throw rangeError('bytesWritten', count);
      return this.#endEveryRead();
    }
    if (count === 0 || target.filled + count > target.bytes.length) throw rangeError('bytesWritten', count);
    target.filled += count;
    const surplus = target.filled % (target.View.BYTES_PER_ELEMENT ?? 1);
    if (target.filled >= target.least && surplus > 0) {
      this.backlog.add(target.bytes.slice(target.filled - surplus, target.filled), surplus);
      target.filled -= surplus;
    }
    if (target.filled >= target.least) this.reads.shift()?.chunk(filledPart(target));
    this.#serve();
    return this.refill();
  }

  /** A read with its own buffer waits for the source to hand that back, even after the end. */
  endReads() {
    const first = /** @type {Read | undefined} */ (this.reads[0]);
    if (!first?.isOwnBuffer || !this.isEnding) super.endReads();
  }

  #endEveryRead() {
    for (const read of /** @type {Read[]} */ (this.reads.splice(0))) read.end(read.target && filledPart(read.target));
  }

  #serve() {
    for (let { target } = this; target && this.#fill(target); { target } = this) {
      this.reads.shift()?.chunk(filledPart(target));
    }
  }

  /** Moves bytes from the backlog, and says whether the read has enough. @param {Target} target */
  #fill(target) {
    const waiting = this.backlog.items.reduce((sum, { size }) => sum + size, 0);
    const most = Math.min(target.filled + waiting, target.bytes.length);
    const whole = most - (most % (target.View.BYTES_PER_ELEMENT ?? 1));
    const goal = whole >= target.least ? whole : most;
    while (target.filled < goal) {
      const chunk = this.backlog.take();
      const piece = chunk.subarray(0, goal - target.filled);
      target.bytes.set(piece, target.filled);
      target.filled += piece.length;
      if (piece.length < chunk.length)
        this.backlog.add(chunk.subarray(piece.length), chunk.length - piece.length, 'unshift');
    }
    return whole >= target.least;
  }
}

module.exports = { ByteSupply };
