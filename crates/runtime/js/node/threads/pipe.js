// One end of a pipe between a process and its child.
'use strict';

const context = require('../context.js');
const loop = require('../loop.js');
const mail = require('./mail.js');

/**
 * Reads a mailbox in poll. What has come by the time of one read is given together.
 * @param {number} mailbox
 * @param {TaskInfo} info
 * @param {(texts: string[]) => void} onData
 * @param {() => void} onEnd
 */
function readPipe(mailbox, info, onData, onEnd) {
  const scope = context.capture();
  /** @type {string[]} */
  const unread = [];
  mail.claim(mailbox, (post) => {
    const isEnd = post.text === '';
    if (!isEnd && unread.push(post.text) > 1) return;
    const read = () => {
      context.enter(scope);
      if (isEnd) onEnd();
      else onData(unread.splice(0));
    };
    mail.noteDelivery(loop.poll(isEnd ? { ...info, name: 'end' } : info, read), post);
  });
}

/**
 * A stream of what comes through a pipe. It keeps the loop alive until its end, from the start or from its first read.
 * @param {number} mailbox
 * @param {string} api
 * @param {{ encoding: 'utf8' | 'base64', isEager: boolean }} options `encoding` is that of the texts.
 */
function readableOf(mailbox, api, { encoding, isEager }) {
  const { Buffer } = require('../builtins/buffer.js');
  const hold = new loop.Hold('child', api.slice(api.indexOf('.') + 1));
  const state = { isOpen: true, isRefed: true, isReading: isEager };
  /** @param {Partial<typeof state>} change */
  const set = (change) => {
    Object.assign(state, change);
    hold.set(state.isOpen && state.isRefed && state.isReading);
    return stream;
  };
  const stream = new (require('../builtins/stream.js').Readable)({
    read: () => set({ isReading: true }),
    /** @type {(error: unknown, done: (error: unknown) => void) => void} */
    destroy(error, done) {
      set({ isOpen: false });
      loop.closing({ api, name: 'close' }, () => done(error));
    },
  });
  if (!isEager) stream.on('pause', () => set({ isReading: false })).on('resume', () => set({ isReading: true }));
  const onEnd = () => {
    set({ isOpen: false });
    stream.push(null);
    stream.read(0);
  };
  const onData = (/** @type {string[]} */ texts) =>
    stream.push(Buffer.concat(texts.map((text) => Buffer.from(text, encoding))));
  readPipe(mailbox, { api, name: 'data' }, onData, onEnd);
  return Object.assign(set({}), { ref: () => set({ isRefed: true }), unref: () => set({ isRefed: false }) });
}

/** A stream into a pipe. @type {(address: [number, number], api: string) => any} */
function writableOf(address, api) {
  let isOpen = true;
  /** @param {(error?: unknown) => void} done */
  const close = (done, /** @type {unknown} */ error = undefined) => {
    if (isOpen) mail.hangUp(address, api);
    isOpen = false;
    done(error);
  };
  return new (require('../builtins/stream.js').Writable)({
    /** @type {(chunk: any, encoding: string, done: () => void) => void} */
    write(chunk, _, done) {
      if (chunk.length > 0) mail.send(address[1], chunk.toString('base64'), api);
      done();
    },
    final: (/** @type {() => void} */ done) => close(done),
    destroy: (/** @type {unknown} */ error, /** @type {() => void} */ done) => close(done, error),
  });
}

module.exports = { readPipe, readableOf, writableOf };
