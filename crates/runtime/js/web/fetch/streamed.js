// Bodies as whole web streams: one that the program gives, and one that a received body becomes when it is piped.
'use strict';

const { ReadableStream, supplyOf } = require('../streams/readable.js');

/** The reading of a body that the program gave as a stream or an async iterable. */
class StreamCursor {
  content = undefined;

  /** @param {any} given */
  constructor(given) {
    this.stream = given instanceof ReadableStream ? given : streamOfBytes(given[Symbol.asyncIterator]());
    if (this.locked || this.disturbed) throw new TypeError('Response body object should not be disturbed or locked');
  }

  get locked() {
    return this.stream.locked;
  }

  get disturbed() {
    return supplyOf(this.stream, 'body').disturbed;
  }

  /** Gives a stream of the same bytes for another message. */
  share() {
    const [own, other] = this.stream.tee();
    this.stream = own;
    return other;
  }

  /** Gives them up to another message. */
  handOver() {
    return this.stream.pipeThrough(new (require('../streams/transform.js').TransformStream)());
  }

  /** @param {(chunk: Uint8Array) => unknown} take A promise that it returns is waited for. */
  async forEach(take) {
    const reader = /** @type {any} */ (this.stream.getReader());
    for (let result = await reader.read(); !result.done; result = await reader.read()) {
      const taking = take(result.value);
      if (taking instanceof Promise) await taking;
    }
  }

  /** @type {<T>(convert: (chunks: Uint8Array[]) => T) => Promise<T>} */
  async readAll(convert) {
    /** @type {Uint8Array[]} */
    const chunks = [];
    await this.forEach((chunk) => {
      if (!(chunk instanceof Uint8Array)) throw new TypeError('Received non-Uint8Array chunk');
      chunks.push(chunk);
    });
    return convert(chunks);
  }
}

/** @param {AsyncIterator<any>} iterator */
function streamOfBytes(iterator) {
  return new ReadableStream({
    type: 'bytes',
    /** @param {any} controller */
    async pull(controller) {
      for (let step = await iterator.next(); !step.done; step = await iterator.next()) {
        const bytes =
          typeof step.value === 'string' ? binding('values').encodeUtf8(step.value) : new Uint8Array(step.value);
        if (bytes.length > 0) return controller.enqueue(bytes);
      }
      controller.close();
      return controller.byobRequest?.respond(0);
    },
    cancel: () => iterator.return?.(),
  });
}

/** @param {{ read(): Promise<any>, cancel(): Promise<void> }} cursor */
const streamFromCursor = (cursor) =>
  streamOfBytes({ next: () => cursor.read(), return: () => /** @type {Promise<any>} */ (cursor.cancel()) });

module.exports = { StreamCursor, streamFromCursor };
