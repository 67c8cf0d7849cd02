// Follows one stream until it has ended, failed or closed early.
//
// A watch has a goal. If the stream is sure to close by itself once the watched sides are through, the goal is `close`.
// Otherwise it is those sides. Events are turned into facts by a table, and each fact may settle the watch.
'use strict';

const { Subscriptions } = require('./base.js');
const { errors } = require('./common.js');
const { clientRequest, clientResponse } = require('./kinds.js');
const { lifeOf } = require('./life.js');
const status = require('./status.js');

/** @typedef {'readable' | 'writable'} SideName */
/** @typedef {SideName | 'failed' | 'closed'} Fact A side's name says that the side is through. */
/** @typedef {{ readable?: boolean, writable?: boolean, error?: boolean }} Options */

/**
 * @typedef {object} SideTests
 * @property {(stream: any) => boolean} exists
 * @property {(stream: any) => boolean} isThrough All of its data has passed.
 * @property {(stream: any) => boolean | null} isUsable
 * @property {(stream: any) => boolean} hasCallbacksDue
 * @property {(stream: any) => boolean} canBeCutShort
 */

/** @type {Record<SideName, SideTests>} */
const SIDES = {
  readable: {
    exists: status.hasReadSide,
    isThrough: status.isReadOut,
    isUsable: status.isReadable,
    hasCallbacksDue: () => false,
    canBeCutShort: (stream) => status.hasReadSide(stream) && status.hasMethods(stream, 'pause', 'resume'),
  },
  writable: {
    exists: status.hasWriteSide,
    isThrough: status.isWrittenOut,
    isUsable: status.isWritable,
    hasCallbacksDue: (stream) => rules.finishedAwaitsWriteCallbacks && stream._writableState?.pendingcb > 0,
    canBeCutShort: () => true,
  },
};
const SIDE_NAMES = /** @type {SideName[]} */ (Object.keys(SIDES));

/** @type {(watch: Watch) => boolean} An old-style stream may never emit `finish`: it only stops being writable. */
const writesOldStyle = ({ stream, sides }) =>
  sides.includes('writable') && !stream._writableState && !clientRequest.matches(stream);

/** @type {(stream: any) => boolean} */
const isUnwritable = (stream) => !stream.writable;

/**
 * What each event means. `on` says which watches listen for it, and `only` when it counts.
 * @type {{ event: string, fact: Fact, on?: (watch: Watch) => boolean, only?: (stream: any) => boolean }[]}
 */
const MEANINGS = [
  { event: 'end', fact: 'writable', on: writesOldStyle, only: isUnwritable },
  { event: 'close', fact: 'writable', on: writesOldStyle, only: isUnwritable },
  { event: 'abort', fact: 'closed', on: ({ goal, stream }) => goal === 'sides' && clientRequest.matches(stream) },
  {
    event: 'aborted',
    fact: 'closed',
    on: ({ goal, stream }) => goal === 'sides' && typeof stream.aborted === 'boolean',
  },
  { event: 'end', fact: 'readable' },
  { event: 'finish', fact: 'writable' },
  { event: 'error', fact: 'failed', on: (watch) => watch.hearsErrors },
  { event: 'close', fact: 'closed' },
];

class Watch {
  subscriptions = new Subscriptions();
  /** @type {Set<SideName>} The watched sides that are not known to be through. */
  #unfinished;

  /**
   * @param {any} stream
   * @param {Options} options
   */
  constructor(stream, options) {
    this.stream = stream;
    this.hearsErrors = options.error !== false;
    this.sides = SIDE_NAMES.filter((name) => options[name] ?? SIDES[name].exists(stream));
    this.#unfinished = new Set(this.sides.filter((name) => !SIDES[name].isThrough(stream)));
    const watchesWholeStream = SIDE_NAMES.every((name) => this.sides.includes(name) === SIDES[name].exists(stream));
    /** @type {'close' | 'sides'} */
    this.goal = watchesWholeStream && status.promisesClose(stream) ? 'close' : 'sides';
  }

  /**
   * Whether the watch began too late to hear the event that would settle it.
   * @returns {'closed' | 'stopped' | undefined}
   */
  missedEnding() {
    const { stream, goal } = this;
    if (stream.closed === true) return 'closed';
    if (lifeOf(stream)?.errorEmitted) return goal === 'sides' ? 'stopped' : undefined;
    if (clientResponse.matches(stream) && stream.aborted) return 'stopped';
    // With both sides watched, Node waits for an event even if both are at rest.
    if (goal === 'close' || this.sides.length === 2) return undefined;
    const candidates = this.sides.length === 0 ? SIDE_NAMES : this.sides;
    return candidates.some((name) => this.#isAtRest(SIDES[name])) ? 'stopped' : undefined;
  }

  /** @param {SideTests} side */
  #isAtRest(side) {
    const { stream } = this;
    return (side.isThrough(stream) || side.isUsable(stream) === false) && !side.hasCallbacksDue(stream);
  }

  /**
   * The error to report, if any, for a stream that has closed or only stopped.
   * @param {'closed' | 'stopped'} ending
   */
  errorAfter(ending) {
    const { stream } = this;
    const own = lifeOf(stream)?.errored;
    if (own && own !== true) return own;
    if (ending === 'stopped') return undefined;
    const wasCutShort = (/** @type {SideName} */ name) =>
      SIDES[name].canBeCutShort(stream) && !SIDES[name].isThrough(stream);
    return [...this.#unfinished].some(wasCutShort) ? errors.closedEarly() : undefined;
  }

  /** @param {(error?: unknown) => void} settle It may be called more than once. */
  listen(settle) {
    for (const { event, fact, on, only } of MEANINGS) {
      if (on && !on(this)) continue;
      this.subscriptions.add(this.stream, event, (detail) => {
        if (only && !only(this.stream)) return;
        if (fact === 'failed') settle(detail);
        else if (fact === 'closed') settle(this.errorAfter('closed'));
        else if (this.#reachesGoalWith(fact)) settle();
      });
    }
  }

  /** @param {SideName} side */
  #reachesGoalWith(side) {
    this.#unfinished.delete(side);
    // A stream that somebody else has destroyed is no longer trusted to emit `close`.
    if (this.stream.destroyed) this.goal = 'sides';
    return this.goal === 'sides' && this.#unfinished.size === 0;
  }
}

module.exports = { Watch };
