// `_readableState` and `_writableState`: private in Node, but programs peek at them and JSON shows them. Here each is
// a view, which answers to Node's field names from the side behind it.
'use strict';

const { refuse } = require('../../language/unmodelled.js');

/** @typedef {import('./read-side.js').Reading} Reading */
/** @typedef {import('./write-side.js').Writing} Writing */

class StateView {
  #side;

  /**
   * @param {Reading | Writing} side
   * @param {PropertyDescriptorMap} ownFields
   */
  constructor(side, ownFields) {
    this.#side = side;
    Object.defineProperties(this, ownFields);
  }

  /** @type {(view: unknown) => any} Undefined for the state of a stream from another library. */
  static sideOf(view) {
    return view instanceof StateView ? view.#side : undefined;
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    refuse("printing a stream's internal state");
  }
}

class ReadableState extends StateView {}
class WritableState extends StateView {}

/**
 * A field that is kept under the same name in some part of a side, and so can be set too.
 * @type {(key: string, part?: string) => PropertyDescriptor}
 */
function stored(key, part) {
  const holder = (/** @type {unknown} */ view) => (part ? StateView.sideOf(view)[part] : StateView.sideOf(view));
  return {
    get() {
      return holder(this)[key];
    },
    set(value) {
      holder(this)[key] = value;
    },
  };
}

/** @type {(read: (side: Reading & Writing) => unknown) => PropertyDescriptor} */
const derived = (read) => ({
  get() {
    return read(StateView.sideOf(this));
  },
  set: () => refuse("changing a stream's internal state"),
});

/** @param {unknown[]} chunks */
function asLinkedList(chunks) {
  /** @type {object | null} */
  let head = null;
  for (const data of chunks.toReversed()) head = { data, next: head };
  return { head, tail: head && { data: chunks.at(-1), next: null }, length: chunks.length };
}

/** @param {Reading} side */
function chunksOf(side) {
  const chunks = side.buffer.toArray();
  if (rules.streamStateHidesFlags) return chunks;
  return Object.defineProperty(chunks, 'toJSON', { value: () => asLinkedList(chunks) });
}

/** @param {Reading} side */
const fullTargetsOf = ({ flow }) => (flow.fansOut ? new Set(flow.fullTargets) : ([...flow.fullTargets][0] ?? null));

// The fields are in the order in which old versions list them.
const READABLE_FIELDS = {
  objectMode: stored('objectMode'),
  highWaterMark: stored('highWaterMark'),
  buffer: derived(chunksOf),
  length: stored('length', 'buffer'),
  pipes: stored('pipes', 'flow'),
  flowing: stored('flowing', 'flow'),
  ended: stored('ended', 'source'),
  endEmitted: stored('endEmitted'),
  reading: derived((side) => side.source.owesAnswer),
  constructed: stored('constructed', 'life'),
  sync: derived((side) => !side.source.pushesFreely),
  needReadable: derived((side) => side.signal.isWanted),
  emittedReadable: derived((side) => side.signal.isRaised),
  readableListening: stored('hasReadableListener', 'flow'),
  resumeScheduled: stored('startIsQueued', 'flow'),
  errorEmitted: stored('errorEmitted', 'life'),
  emitClose: stored('emitClose', 'life'),
  autoDestroy: stored('autoDestroy', 'life'),
  destroyed: stored('destroyed', 'life'),
  errored: stored('errored', 'life'),
  closed: stored('closed', 'life'),
  closeEmitted: stored('closeEmitted', 'life'),
  defaultEncoding: stored('defaultEncoding'),
  awaitDrainWriters: derived(fullTargetsOf),
  multiAwaitDrain: stored('fansOut', 'flow'),
  readingMore: stored('topUpIsQueued', 'source'),
  dataEmitted: stored('dataEmitted'),
  decoder: stored('decoder', 'buffer'),
  encoding: derived((side) => side.buffer.encoding),
};

const WRITABLE_FIELDS = {
  objectMode: stored('objectMode'),
  highWaterMark: stored('highWaterMark'),
  finalCalled: derived((side) => ['finalizing', 'finished'].includes(side.ending.stages.state)),
  needDrain: stored('owesDrain'),
  ending: derived((side) => side.ending.hasBegun),
  ended: stored('endHasReturned', 'ending'),
  finished: derived((side) => side.ending.isFinished),
  destroyed: stored('destroyed', 'life'),
  decodeStrings: stored('decodeStrings'),
  defaultEncoding: stored('defaultEncoding'),
  length: stored('length'),
  writing: derived((side) => side.job !== undefined),
  corked: stored('corked'),
  sync: derived((side) => !side.latestJob?.sinkHasReturned),
  bufferProcessing: stored('isFlushing'),
  onwrite: stored('onAnswer'),
  writecb: derived((side) => (side.job ? side.job.callback : null)),
  writelen: derived((side) => side.job?.size ?? 0),
  afterWriteTickInfo: derived(() => null),
  buffered: derived((side) => side.queue.toArray()),
  bufferedIndex: derived(() => 0),
  allBuffers: derived((side) => side.queue.toArray().every(({ encoding }) => encoding === 'buffer')),
  allNoop: derived((side) => side.queue.toArray().every(({ callback }) => !callback)),
  pendingcb: stored('outstanding', 'receipts'),
  constructed: stored('constructed', 'life'),
  prefinished: stored('prefinishEmitted', 'ending'),
  errorEmitted: stored('errorEmitted', 'life'),
  emitClose: stored('emitClose', 'life'),
  autoDestroy: stored('autoDestroy', 'life'),
  errored: stored('errored', 'life'),
  closed: stored('closed', 'life'),
  closeEmitted: stored('closeEmitted', 'life'),
};

Object.defineProperties(ReadableState.prototype, {
  ...READABLE_FIELDS,
  bufferIndex: derived(() => 0),
  pipesCount: derived((side) => side.flow.pipes.length),
  paused: derived((side) => side.flow.lastRequest === 'pause'),
});
Object.defineProperties(WritableState.prototype, {
  ...WRITABLE_FIELDS,
  bufferedRequestCount: derived((side) => side.queue.size),
  getBuffer: derived((side) => () => side.queue.toArray()),
});

/**
 * The fields that `Object.keys` lists: all of them, or in new versions only those that are not flags.
 * @type {(View: Function, all: object, plain: string[]) => PropertyDescriptorMap}
 */
function listedFields(View, all, plain) {
  const names = rules.streamStateHidesFlags ? plain : Object.keys(all);
  const describe = (/** @type {string} */ name) => Object.getOwnPropertyDescriptor(View.prototype, name);
  return Object.fromEntries(names.map((name) => [name, { ...describe(name), enumerable: true }]));
}

const PLAIN_READABLE = ['highWaterMark', 'buffer', 'bufferIndex', 'length', 'pipes', 'awaitDrainWriters'];
const PLAIN_WRITABLE = ['highWaterMark', 'length', 'corked', 'onwrite', 'writelen', 'bufferedIndex', 'pendingcb'];
const LISTED_READABLE = listedFields(ReadableState, READABLE_FIELDS, PLAIN_READABLE);
const LISTED_WRITABLE = listedFields(WritableState, WRITABLE_FIELDS, PLAIN_WRITABLE);

module.exports = {
  /** @param {Reading} side */
  viewOfReading: (side) => new ReadableState(side, LISTED_READABLE),
  /** @param {Writing} side */
  viewOfWriting: (side) => new WritableState(side, LISTED_WRITABLE),
  /** @type {(stream: any) => Reading} */
  readSideOf: (stream) => StateView.sideOf(stream._readableState),
  /** @type {(stream: any) => Writing} */
  writeSideOf: (stream) => StateView.sideOf(stream._writableState),
};
