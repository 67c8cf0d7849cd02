// The way of a writable stream from `end()` to `finish`, as stages.
'use strict';

const { errors, tick } = require('./common.js');
const { Machine } = require('./machine.js');
const { SUCCESS } = require('./write-receipts.js');

/** @typedef {import('./common.js').Callback} Callback */
/** @typedef {'open' | 'flushing' | 'finalizing' | 'finished'} Stage */

/**
 * In `flushing` the last writes go to the sink. In `finalizing`, `_final` and the last callbacks are awaited.
 * @type {Record<Stage, Partial<Record<'end' | 'flushed' | 'finish', Stage>>>}
 */
const STAGES = {
  open: { end: 'flushing' },
  flushing: { flushed: 'finalizing' },
  finalizing: { finish: 'finished' },
  finished: {},
};

class Ending {
  stages = new Machine(STAGES, 'open');
  endHasReturned = false;
  prefinishEmitted = false;
  /** @type {Callback[]} Those given to `end`. */
  callbacks = [];

  /** @param {import('./write-side.js').Writing} side */
  constructor(side) {
    this.side = side;
  }

  get hasBegun() {
    return this.stages.state !== 'open';
  }

  get isFinished() {
    return this.stages.state === 'finished';
  }

  get #canAdvance() {
    const { life } = this.side;
    return this.hasBegun && !this.isFinished && this.side.isIdle && life.constructed && !life.broken;
  }

  /** @returns {Error | undefined} Why it is too late to end. */
  begin() {
    const { life } = this.side;
    if (this.isFinished) return errors.alreadyFinished();
    if (this.hasBegun || life.errored) return life.destroyed ? errors.destroyed('end') : undefined;
    this.stages.send('end');
    this.advance('later');
    this.endHasReturned = true;
    return undefined;
  }

  /** @type {(callback: Callback, refusal: unknown) => void} */
  notify(callback, refusal) {
    const error = refusal ?? (rules.writeCallbacksGetNull ? this.side.life.errored : null);
    if (error) tick(() => callback(error), callback);
    else this.callbacks.push(callback);
  }

  /** @param {() => unknown} makeError */
  failCallbacks(makeError) {
    for (const callback of this.callbacks.splice(0)) callback(makeError());
  }

  /**
   * Goes through every stage that nothing holds back.
   * @param {'now' | 'later'} finishTime
   */
  advance(finishTime) {
    const { receipts } = this.side;
    if (!this.#canAdvance) return;
    if (this.stages.state === 'flushing') this.#finalize();
    if (receipts.outstanding > 0) return;
    const finishIfSound = () => {
      if (this.#canAdvance) this.#finish();
    };
    if (finishTime === 'later') receipts.holdForTick(finishIfSound);
    else finishIfSound();
  }

  #finalize() {
    this.stages.send('flushed');
    if (typeof this.side.stream._final === 'function') this.#callFinal();
    else this.#emitPrefinish();
  }

  #callFinal() {
    const { life, receipts, stream } = this.side;
    let answers = 0;
    let hasReturned = false;
    /** @type {Callback} */
    const answer = (error) => {
      if (++answers > 1) {
        life.fail(error ?? errors.calledTwice());
        return;
      }
      receipts.close();
      if (error) {
        this.failCallbacks(() => error);
        life.fail(error, !hasReturned);
      } else if (this.#canAdvance) {
        this.#emitPrefinish();
        receipts.holdForTick(() => this.#finish());
      }
    };
    receipts.open();
    try {
      stream._final(answer);
    } catch (error) {
      answer(error);
    }
    hasReturned = true;
  }

  #emitPrefinish() {
    this.prefinishEmitted = true;
    this.side.stream.emit('prefinish');
  }

  #finish() {
    this.stages.send('finish');
    for (const callback of this.callbacks.splice(0)) callback(...SUCCESS);
    this.side.stream.emit('finish');
    this.side.life.retire();
  }
}

module.exports = { Ending };
