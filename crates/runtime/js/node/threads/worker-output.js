// A worker's stdout or stderr, as its parent has it.
'use strict';

const loop = require('../loop.js');
const stdio = require('../stdio.js');

const threads = binding('threads');

/**
 * @typedef {[thread: number, at: number, site: number | null]} Origin Whose code printed a text, when and where.
 * @typedef {[text: string, ...Origin]} Chunk
 */

/** Set while this thread passes on another's text. @type {Origin | undefined} */
let relayed;

/** @returns {Origin} */
const origin = () => relayed ?? [threads.id, threads.now(), binding('source').statement() ?? null];

class WorkerOutput {
  /** @type {any} */
  #stream;
  #hasEnded = false;

  /**
   * @param {1 | 2} fd
   * @param {boolean} isCaptured Whether the program reads it, in place of this thread's own stream.
   * @param {() => void} askForMore
   * @param {() => void} onReading Told when the program begins to read it.
   */
  constructor(fd, isCaptured, askForMore, onReading) {
    this.fd = fd;
    this.isCaptured = isCaptured;
    this.askForMore = () => void (this.#hasEnded || askForMore());
    this.onReading = onReading;
    if (!isCaptured) loop.tick('Worker', this.askForMore);
  }

  get stream() {
    if (this.#stream) return this.#stream;
    const read = () => {
      if (!this.isCaptured) return;
      this.onReading();
      this.askForMore();
    };
    this.#stream = new (require('../builtins/stream.js').Readable)({ read });
    if (!this.isCaptured) this.#stream.resume();
    if (this.#hasEnded) this.#stream.push(null);
    return this.#stream;
  }

  /** @param {Chunk[]} chunks */
  take(chunks) {
    for (const [text, ...from] of chunks) {
      if (!this.isCaptured) this.#relay(text, from);
      if (this.isCaptured || this.#stream) this.stream.push(text);
    }
    if (!this.isCaptured) loop.tick('Worker', this.askForMore);
  }

  end() {
    this.#hasEnded = true;
    this.#stream?.push(null);
  }

  /** @type {(text: string, from: Origin) => void} */
  #relay(text, from) {
    relayed = from;
    threads.beginRelay(from[0], from[1], from[2] ?? undefined);
    try {
      stdio.write(this.fd, text);
    } finally {
      relayed = undefined;
      threads.endRelay();
    }
  }
}

module.exports = { WorkerOutput, origin };
