// `TextEncoder` and `TextDecoder`.
'use strict';

const {
  bytesOf,
  codecOf,
  encodeWithin,
  isAnyArrayBuffer,
  joinBytes,
  unfinishedUtf8,
  unfinishedUtf16,
} = require('./encodings.js');
const { checkType, invalidArgType } = require('./errors.js');
const { expose, inspectCustom, showAs } = require('./interface.js');

const { encodeUtf8, isUtf8, wellFormed } = binding('values');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(input = '') {
    return encodeUtf8(`${input}`);
  }

  /**
   * @param {string} source
   * @param {Uint8Array} destination
   */
  encodeInto(source, destination) {
    checkType(source, 'string', 'src');
    if (!(destination instanceof Uint8Array)) throw invalidArgType('dest', 'an instance of Uint8Array', destination);
    const utf8 = codecOf('utf8');
    const bytes = encodeWithin(utf8, source, destination.length);
    destination.set(bytes);
    return { read: utf8.decode(bytes).length, written: bytes.length };
  }

  /** @type {InspectHook} */
  [inspectCustom](_, options, inspect) {
    return inspect({ encoding: this.encoding }, options);
  }
}

/** @type {Record<string, string[]>} The labels of the encodings that are modelled. */
const LABELS = {
  'utf-8': ['utf-8', 'utf8', 'unicode-1-1-utf-8'],
  'utf-16le': ['utf-16le', 'utf-16'],
  'windows-1252': ['windows-1252', 'latin1', 'iso-8859-1', 'ascii', 'us-ascii'],
};

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  /** @type {Uint8Array} */
  #waiting = new Uint8Array(0);
  #started = false;

  /** @param {{ fatal?: boolean, ignoreBOM?: boolean } | null} [options] */
  constructor(label = 'utf-8', options = undefined) {
    const wanted = `${label}`.trim().toLowerCase();
    this.#encoding =
      Object.keys(LABELS).find((name) => LABELS[name].includes(wanted)) ??
      binding('host').refuse(`TextDecoder for the encoding "${label}"`);
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return this.#encoding;
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /**
   * @param {ArrayBuffer | ArrayBufferView} [input]
   * @param {{ stream?: boolean } | null} [options]
   */
  decode(input = new Uint8Array(0), options = undefined) {
    if (!ArrayBuffer.isView(input) && !isAnyArrayBuffer(input)) {
      const message = 'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
      throw Object.assign(new TypeError(message), { code: 'ERR_INVALID_ARG_TYPE' });
    }
    const bytes = joinBytes(this.#waiting, bytesOf(input));
    const whole = bytes.length - (options?.stream ? this.#unfinished(bytes) : 0);
    this.#waiting = bytes.slice(whole);
    const text = this.#textOf(bytes.subarray(0, whole));
    const skipsMark = !this.#started && !this.#ignoreBOM && text.startsWith('\ufeff');
    this.#started = Boolean(options?.stream) && (this.#started || text !== '');
    return skipsMark ? text.slice(1) : text;
  }

  /** @param {Uint8Array} bytes */
  #unfinished(bytes) {
    if (this.#encoding === 'utf-8') return unfinishedUtf8(bytes);
    return this.#encoding === 'utf-16le' ? unfinishedUtf16(bytes) : 0;
  }

  /** @param {Uint8Array} bytes */
  #textOf(bytes) {
    if (this.#encoding === 'windows-1252') {
      // Versions of Node disagree on these.
      if (bytes.some((byte) => byte >= 0x80 && byte < 0xa0)) binding('host').refuse('windows-1252 bytes 0x80 to 0x9F');
      return codecOf('latin1').decode(bytes);
    }
    const wide = this.#encoding === 'utf-16le';
    const text = codecOf(this.#encoding).decode(bytes) + (wide && bytes.length % 2 === 1 ? '\ud800' : '');
    if (this.#fatal && !(wide ? text === wellFormed(text) : isUtf8(bytes))) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      // Node's stack for this one does not show the code.
      throw Object.assign(new TypeError(message), { code: 'ERR_ENCODING_INVALID_ENCODED_DATA' });
    }
    return wellFormed(text);
  }

  /** @type {InspectHook} */
  [inspectCustom](depth, options) {
    return showAs(this, { encoding: this.encoding, fatal: this.fatal, ignoreBOM: this.ignoreBOM }, depth, options);
  }
}

expose(TextDecoder, TextEncoder);

module.exports = { TextDecoder, TextEncoder };
