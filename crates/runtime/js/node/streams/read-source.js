// The dialogue between a readable stream and its `_read`: one question at a time, which a `push` answers.
'use strict';

const { tick } = require('./common.js');
const { Machine } = require('./machine.js');

/** @typedef {'unasked' | 'asking' | 'answered' | 'awaited' | 'idle'} State */

/**
 * In `asking` and `answered`, `_read` is on the stack.
 * @type {Record<State, Partial<Record<'ask' | 'push' | 'return', State>>>}
 */
const DIALOGUE = {
  unasked: { ask: 'asking' },
  asking: { push: 'answered', return: 'awaited' },
  answered: { ask: 'asking', return: 'idle' },
  awaited: { push: 'idle' },
  idle: { ask: 'asking' },
};

class Source {
  dialogue = new Machine(DIALOGUE, 'unasked');
  /** The source has pushed null. */
  ended = false;
  topUpIsQueued = false;

  /** @param {import('./read-side.js').Reading} side */
  constructor(side) {
    this.side = side;
  }

  get owesAnswer() {
    const { state } = this.dialogue;
    return state === 'asking' || state === 'awaited';
  }

  /** Whether a push comes of its own accord, not from within `read()`, and so may reach listeners at once. */
  get pushesFreely() {
    const { state } = this.dialogue;
    return state === 'awaited' || state === 'idle';
  }

  /** Calls `_read` if a question is allowed, and tells whether it was answered at once. */
  ask() {
    const { buffer, life, signal, stream, highWaterMark } = this.side;
    if (this.owesAnswer || this.ended || life.broken || !life.constructed) return false;
    if (buffer.length === 0) signal.want();
    this.dialogue.send('ask');
    try {
      stream._read(highWaterMark);
    } catch (error) {
      life.fail(error);
    }
    this.dialogue.send('return');
    return !this.owesAnswer;
  }

  /** Fills the buffer to its mark from a tick, so that data is ready before a consumer asks for it. */
  topUpLater() {
    if (this.topUpIsQueued || !this.side.life.constructed) return;
    if (this.owesAnswer && rules.readAheadSkipsPendingRead) return;
    this.topUpIsQueued = true;
    tick(() => {
      this.#topUp();
      this.topUpIsQueued = false;
    });
  }

  #topUp() {
    const { side } = this;
    let grew = true;
    while (grew && !this.owesAnswer && !this.ended && side.needsTopUp) {
      const before = side.buffer.length;
      side.stream.read(0);
      grew = side.buffer.length !== before;
    }
  }
}

module.exports = { Source };
