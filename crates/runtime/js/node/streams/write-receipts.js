// The ledger of writes whose callers have not yet been told of the outcome. `finish` waits until it is empty.
'use strict';

const { tick } = require('./common.js');

/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {{ callback?: Callback, count: number }} Receipt For `count` writes that have the same callback. */

/** The arguments that tell a callback of success. */
const SUCCESS = rules.writeCallbacksGetNull ? [null] : [];

class Receipts {
  outstanding = 0;
  /** Some receipt waits for its tick. */
  isInTransit = false;
  /** @type {Receipt | undefined} The receipt in transit that further writes may join. */
  #joinable;
  #around;

  /** @param {(tellCallers: () => void) => void} around Makes each delivery, between the events that go with it. */
  constructor(around) {
    this.#around = around;
  }

  open() {
    this.outstanding++;
  }

  /** Closes an entry without telling anybody. */
  close() {
    this.outstanding--;
  }

  /**
   * Keeps an entry open until the next tick, and then runs `run`.
   * @param {() => void} run
   */
  holdForTick(run) {
    this.open();
    tick(() => {
      this.close();
      run();
    });
  }

  /** @param {Receipt} receipt */
  deliver(receipt) {
    this.isInTransit = false;
    this.#around(() => {
      for (let told = 0; told < receipt.count; told++) {
        this.close();
        receipt.callback?.(...SUCCESS);
      }
    });
  }

  /** Delivers a receipt with no callback from a tick of its own, for the sake of the events around it. */
  postBlank() {
    this.isInTransit = true;
    tick(() => this.deliver({ count: 1 }));
  }

  /**
   * Delivers from a tick. Writes in a row with one callback share that tick.
   * @param {Callback} [callback]
   */
  post(callback) {
    if (this.#joinable && this.#joinable.callback === callback) {
      this.#joinable.count++;
      return;
    }
    const receipt = { callback, count: 1 };
    this.#joinable = receipt;
    this.isInTransit = true;
    tick(() => {
      this.#joinable = undefined;
      this.deliver(receipt);
    }, callback);
  }
}

module.exports = { Receipts, SUCCESS };
