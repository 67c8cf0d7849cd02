// `duplexPair`: two streams, each of which reads what is written to the other.
'use strict';

const { tick } = require('./common.js');
const { Duplex } = require('./duplex.js');

/** @typedef {import('./common.js').Callback} Callback */

class DuplexSide extends Duplex {
  /** @type {any} */
  #peer;
  /** Answers the peer's write, once this side wants more. @type {Callback | undefined} */
  #acknowledge;

  /** @param {object} [options] */
  static pair(options) {
    const [left, right] = [options, options].map((each) => Reflect.construct(DuplexSide, [each]));
    left.#peer = right;
    right.#peer = left;
    return [left, right];
  }

  _read() {
    const acknowledge = this.#acknowledge;
    this.#acknowledge = undefined;
    acknowledge?.();
  }

  /** @type {(chunk: any, encoding: string, done: Callback) => void} */
  _write(chunk, _encoding, done) {
    if (chunk.length === 0) return void tick(done);
    this.#peer.push(chunk);
    this.#peer.#acknowledge = done;
  }

  /** @param {Callback} done */
  _final(done) {
    this.#peer.on('end', done).push(null);
  }

  /** @type {(error: unknown, done: Callback) => void} */
  _destroy(error, done) {
    const peer = this.#peer;
    if (rules.duplexPairSharesItsEnd && peer && !peer.destroyed) {
      tick(() => peer.destroyed || (error ? peer.destroy() : peer.push(null)));
    }
    done(error);
  }
}

module.exports = { duplexPair: DuplexSide.pair };
