// `Blob` and `File`.
'use strict';

const { platform } = require('../language/platform.js');
const { invalidArgType } = require('./errors.js');
const { Slots, expose, inspectCustom, needArguments, showAs } = require('./interface.js');
const { bytesOf, codecOf, isAnyArrayBuffer, joinBytes } = require('./encodings.js');

/** @type {InstanceType<typeof Slots<{ parts: Uint8Array[], type: string }>>} */
const slots = new Slots('Blob');

/** @type {(source: any) => Uint8Array[]} */
function partsOf(source) {
  if (ArrayBuffer.isView(source) || isAnyArrayBuffer(source)) return [bytesOf(source).slice()];
  return slots.get(source)?.parts ?? [codecOf('utf8').encode(`${source}`)];
}

/** @type {(type: unknown) => string} */
const mediaType = (type) => (/[^ -~]/.test(`${type}`) ? '' : `${type}`.toLowerCase());

/**
 * Node reads one part, or the end of one, in each microtask. Older versions copy a small Blob at once, and any other
 * in the thread pool.
 * @param {Blob} blob
 * @returns {Promise<ArrayBuffer>}
 */
function read(blob) {
  const { parts } = slots.of(blob);
  const { buffer } = new Uint8Array(parts.reduce(joinBytes, new Uint8Array(0)));
  let hops = rules.blobsAreReadByPart ? 2 * parts.length - 1 : 0;
  return new Promise((resolve) => {
    const step = () => void (hops-- > 0 ? Promise.resolve().then(step) : resolve(buffer));
    if (rules.blobsAreReadByPart || (parts.length < 4 && buffer.byteLength < 4096)) step();
    else platform.offThread({ api: 'blob.arrayBuffer', name: 'copy', micros: 20 }, step);
  });
}

class Blob {
  /**
   * @param {Iterable<unknown>} [sources]
   * @param {{ type?: string }} [options]
   */
  constructor(sources = [], options = undefined) {
    if (typeof sources !== 'object' || !sources?.[Symbol.iterator])
      throw invalidArgType('sources', 'a sequence', sources);
    slots.set(this, { parts: [...sources].flatMap(partsOf), type: mediaType(options?.type ?? '') });
  }

  get size() {
    return slots.of(this).parts.reduce((total, part) => total + part.length, 0);
  }

  get type() {
    return slots.of(this).type;
  }

  slice(start = 0, end = this.size, type = '') {
    const { size } = this;
    let [from, to] = [start, end].map((bound) => (bound < 0 ? Math.max(size + bound, 0) : bound));
    const parts = [];
    for (const part of slots.of(this).parts) {
      const piece = part.subarray(Math.max(from, 0), Math.max(to, 0));
      if (piece.length > 0) parts.push(piece);
      [from, to] = [from - part.length, to - part.length];
    }
    return new Blob(parts, { type });
  }

  arrayBuffer() {
    return read(this);
  }

  text() {
    return read(this).then((buffer) => new (require('./text-encoding.js').TextDecoder)().decode(buffer));
  }

  bytes() {
    return read(this).then((buffer) => new Uint8Array(buffer));
  }

  stream() {
    const parts = slots.of(this).parts.filter((part) => part.length > 0);
    /** @param {any} controller */
    const pull = (controller) => {
      const part = parts.shift();
      if (part) return controller.enqueue(part.slice());
      controller.close();
      return controller.byobRequest?.respond(0);
    };
    return new (require('./streams/readable.js').ReadableStream)({ type: 'bytes', pull });
  }

  /** @type {InspectHook} */
  [inspectCustom](depth, options) {
    if (depth !== null && depth < 0) return options.stylize(`[${this.constructor.name}]`, 'special');
    const named = this instanceof File && { name: this.name, lastModified: this.lastModified };
    return showAs(this, { size: this.size, type: this.type, ...named }, options.depth, options);
  }
}

class File extends Blob {
  #name;
  #lastModified;

  /**
   * @param {Iterable<unknown>} sources
   * @param {string} name
   * @param {{ type?: string, lastModified?: number }} [options]
   */
  constructor(sources, name, options = undefined) {
    needArguments(arguments.length, 'fileBits', 'fileName');
    super(sources, options);
    this.#name = `${name}`;
    this.#lastModified = Number(options?.lastModified ?? Date.now()) || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}
expose(Blob, File);

module.exports = { Blob, File };
