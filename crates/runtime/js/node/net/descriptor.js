// A socket's file descriptor. The core needs to know whose an event is to give it its place in poll's batch.
'use strict';

const context = require('../context.js');
const loop = require('../loop.js');

let lastNumber = 0;

class Descriptor {
  /** The async context of its events. */
  scope = context.capture();
  #number = ++lastNumber;
  /** @type {Set<number>} */
  #queued = new Set();

  /** Notes that libuv has begun to wait for something on it. */
  watch() {
    loop.watch(this.#number);
  }

  /**
   * Queues an event for the next poll.
   * @type {(info: TaskInfo, run: () => void) => void}
   */
  ready(info, run) {
    this.#queue((serve) => loop.pollSocket(info, this.#number, serve), run);
  }

  /**
   * Queues another callback for the event that is being served, to run after its drain.
   * @type {(info: TaskInfo, run: () => void) => void}
   */
  again(info, run) {
    this.#queue((serve) => loop.pollAgain(info, serve), run);
  }

  close() {
    this.#queued.forEach((id) => loop.cancel(id));
    this.#queued.clear();
  }

  /** @type {(enqueue: (serve: () => void) => number, run: () => void) => void} */
  #queue(enqueue, run) {
    const id = enqueue(() => {
      this.#queued.delete(id);
      context.enter(this.scope);
      run();
    });
    this.#queued.add(id);
  }
}

module.exports = { Descriptor };
