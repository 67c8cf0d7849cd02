// Whether a readable stream flows or is paused, which its listeners, its pipes and `pause` and `resume` decide.
'use strict';

const { tick } = require('./common.js');

class Flow {
  /** @type {boolean | null} `readableFlowing`: null until a consumer chooses. */
  flowing = null;
  /** @type {'pause' | 'resume' | undefined} */
  lastRequest;
  startIsQueued = false;
  hasDataListener = false;
  /** A `readable` listener keeps the stream paused, whatever else asks for it to flow. */
  hasReadableListener = false;

  /** @type {{ emit(event: string, ...details: unknown[]): void }[]} */
  pipes = [];
  /** @type {Set<object>} The pipe targets whose `drain` is awaited. */
  fullTargets = new Set();
  /** There has been more than one target since the last stall. */
  fansOut = false;

  /** @param {import('./read-side.js').Reading} side */
  constructor(side) {
    this.side = side;
  }

  get #isFrozen() {
    return this.side.life.destroyed && rules.destroyedStreamIgnoresFlow;
  }

  /** Reads until the stream pauses or runs dry. Each read emits `data`. */
  run() {
    while (this.flowing) {
      if (this.side.stream.read() === null) return;
    }
  }

  resume() {
    if (this.#isFrozen) return;
    this.lastRequest = 'resume';
    if (this.flowing) return;
    this.flowing = !this.hasReadableListener;
    if (this.startIsQueued) return;
    this.startIsQueued = true;
    tick(() => this.#start());
  }

  #start() {
    this.#prodSource();
    this.startIsQueued = false;
    this.side.stream.emit('resume');
    this.run();
    if (this.flowing) this.#prodSource();
  }

  #prodSource() {
    if (!this.side.source.owesAnswer) this.side.stream.read(0);
  }

  pause() {
    if (this.#isFrozen) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.side.stream.emit('pause');
    }
    this.lastRequest = 'pause';
  }

  dataListenerAdded() {
    const { stream } = this.side;
    const isRemembered = this.hasReadableListener && rules.readableNotesListeners;
    this.hasReadableListener = isRemembered || stream.listenerCount('readable') > 0;
    this.hasDataListener = true;
    if (this.flowing !== false) stream.resume();
  }

  readableListenerAdded() {
    if (this.side.endEmitted || this.hasReadableListener) return;
    this.hasReadableListener = true;
    this.flowing = false;
    this.side.signal.greetListener();
  }

  /** The mode is chosen again from a tick, so that swapping one listener for another loses no data. */
  readableListenerRemoved() {
    const { stream } = this.side;
    tick(() => {
      this.hasReadableListener = stream.listenerCount('readable') > 0;
      if (this.startIsQueued && this.lastRequest === 'resume') this.flowing = true;
      else if (this.hasDataListener) stream.resume();
      else if (!this.hasReadableListener) this.flowing = null;
    });
  }
}

module.exports = { Flow };
