// Node's own port between a worker and its parent: start-up, output and errors travel on it.
'use strict';

const context = require('../context.js');
const loop = require('../loop.js');
const { openPortNumber } = require('../message-port.js');
const mail = require('./mail.js');

class Line {
  #number = openPortNumber();
  #scope = context.capture();
  /** The messages that wait, by the id of the callback of each. @type {Map<number, any[]>} */
  #waiting = new Map();

  /**
   * @param {[own: number, peer: number]} address
   * @param {Record<string, (...args: any[]) => void>} handlers By the name of the message.
   */
  constructor(address, handlers) {
    this.address = address;
    this.handlers = handlers;
    mail.claim(address[0], (post) => {
      if (post.text === '') return;
      const message = mail.parse(post.text);
      const id = loop.message({ api: 'Worker', name: message[0] }, this.#number, () => this.#handle(id));
      this.#waiting.set(id, message);
      mail.noteDelivery(id, post);
    });
  }

  /** @type {(name: string, ...args: unknown[]) => void} */
  send(name, ...args) {
    mail.send(this.address[1], mail.stringify([name, ...args]), 'Worker');
  }

  /** Handles all that waits, in the running callback, and then closes. */
  finish() {
    for (const id of [...this.#waiting.keys()]) {
      loop.cancel(id);
      this.#handle(id);
    }
    mail.close(this.address[0]);
    loop.closePort(this.#number);
  }

  /** @param {number} id */
  #handle(id) {
    const [name, ...args] = /** @type {any[]} */ (this.#waiting.get(id));
    this.#waiting.delete(id);
    context.enter(this.#scope);
    this.handlers[name](...args);
  }
}

module.exports = { Line };
