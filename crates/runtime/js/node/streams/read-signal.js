// The `readable` event, as a signal: it goes up when a consumer that went short can read again, and down once seen.
'use strict';

const { tick } = require('./common.js');
const { Machine } = require('./machine.js');

/** @typedef {'quiet' | 'wanted' | 'raised' | 'raisedAndWanted'} State */

/** @type {Record<State, Partial<Record<'want' | 'withdraw' | 'raise' | 'lower', State>>>} */
const SIGNAL = {
  quiet: { want: 'wanted', raise: 'raised' },
  wanted: { withdraw: 'quiet', raise: 'raised' },
  raised: { want: 'raisedAndWanted', lower: 'quiet' },
  raisedAndWanted: { withdraw: 'raised', raise: 'raised', lower: 'wanted' },
};

class ReadSignal {
  #machine = new Machine(SIGNAL, 'quiet');
  /** The stream ended with nobody to tell, so the first `readable` listener is told. */
  #endIsUntold = false;

  /** @param {import('./read-side.js').Reading} side */
  constructor(side) {
    this.side = side;
  }

  get isWanted() {
    const { state } = this.#machine;
    return state === 'wanted' || state === 'raisedAndWanted';
  }

  get isRaised() {
    const { state } = this.#machine;
    return state === 'raised' || state === 'raisedAndWanted';
  }

  want() {
    this.#machine.send('want');
  }

  /** @param {boolean} isShort Whether a consumer has just been left short of data. */
  reconsider(isShort) {
    if (isShort) this.want();
    else if (!rules.readableDemandSticks) this.#machine.send('withdraw');
  }

  /** A consumer has come to read, so what follows is news again. */
  lower() {
    this.#machine.send('lower');
    this.#endIsUntold = false;
  }

  /** Raising a signal that is up does not repeat the event. */
  raise() {
    if (!this.isRaised) tick(() => this.#show());
    this.#machine.send('raise');
  }

  raiseForEnd() {
    const { flow, source, stream } = this.side;
    if (source.pushesFreely) {
      this.#machine.send('raise');
      this.#show();
      return;
    }
    const hasAudience = flow.flowing || this.isWanted || stream.listenerCount('readable') > 0;
    if (hasAudience || !rules.readableEndsLazily) this.raise();
    else this.#endIsUntold = true;
  }

  /** Brings the first `readable` listener up to date. */
  greetListener() {
    const { buffer, source, stream } = this.side;
    const hasNews = buffer.length > 0 || this.#endIsUntold;
    this.lower();
    this.want();
    if (hasNews) this.raise();
    if (buffer.length === 0 && !source.owesAnswer) tick(() => stream.read(0));
  }

  #show() {
    const { side } = this;
    const { buffer, flow, source } = side;
    const hasNews = buffer.length > 0 || source.ended;
    if (hasNews && !side.life.broken) {
      side.stream.emit('readable');
      this.#machine.send('lower');
    }
    this.reconsider(!flow.flowing && !source.ended && !side.isOverfull);
    flow.run();
  }
}

module.exports = { ReadSignal };
