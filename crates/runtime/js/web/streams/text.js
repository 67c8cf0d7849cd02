// `TextEncoderStream` and `TextDecoderStream`.
'use strict';

const { expose } = require('../interface.js');
const { TextDecoder, TextEncoder } = require('../text-encoding.js');
const { printAs } = require('./common.js');
const { TransformStream } = require('./transform.js');

/** @typedef {{ enqueue(chunk: unknown): void }} Controller */

class TextEncoderStream {
  #stream;

  constructor() {
    const encoder = new TextEncoder();
    /** The first half of a surrogate pair waits for the next chunk. */
    let half = '';
    /** @type {(text: string, controller: Controller) => void} */
    const emit = (text, controller) => void (text && controller.enqueue(encoder.encode(text)));
    this.#stream = new TransformStream({
      /** @type {(chunk: unknown, controller: Controller) => void} */
      transform(chunk, controller) {
        const text = `${half}${chunk}`;
        half = /[\ud800-\udbff]$/.test(text) ? text.slice(-1) : '';
        emit(text.slice(0, text.length - half.length), controller);
      },
      flush: (/** @type {Controller} */ controller) => emit(half, controller),
    });
  }

  get encoding() {
    return 'utf-8';
  }

  get readable() {
    return this.#stream.readable;
  }

  get writable() {
    return this.#stream.writable;
  }
}

class TextDecoderStream {
  #decoder;
  #stream;

  constructor(encoding = 'utf-8', options = undefined) {
    const decoder = (this.#decoder = new TextDecoder(encoding, options));
    /** @type {(text: string, controller: Controller) => void} */
    const emit = (text, controller) => void (text && controller.enqueue(text));
    this.#stream = new TransformStream({
      /** @type {(chunk: any, controller: Controller) => void} */
      transform: (chunk, controller) => emit(decoder.decode(chunk ?? null, { stream: true }), controller),
      /** @param {Controller & { terminate(): void }} controller */
      flush(controller) {
        emit(decoder.decode(), controller);
        controller.terminate();
      },
    });
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }

  get readable() {
    return this.#stream.readable;
  }

  get writable() {
    return this.#stream.writable;
  }
}

expose(TextEncoderStream, TextDecoderStream);
printAs(TextEncoderStream, ({ encoding, readable, writable }) => ({ encoding, readable, writable }));
printAs(TextDecoderStream, ({ encoding, fatal, ignoreBOM, readable, writable }) => ({
  encoding,
  fatal,
  ignoreBOM,
  readable,
  writable,
}));

module.exports = { TextDecoderStream, TextEncoderStream };
