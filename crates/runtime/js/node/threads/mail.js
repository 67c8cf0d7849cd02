// Texts between threads, by mailbox, and the notices that all threads can read.
'use strict';

const threads = binding('threads');
const { parse, stringify } = JSON;

/** @typedef {{ text: string, from: number, sent: number }} Post An empty text says that the other end has closed. */

/** @type {Map<number, (post: Post) => void>} */
const readers = new Map();
/** Called before another thread can learn anything of this one. @type {(() => void)[]} */
const flushers = [];

const flush = () => flushers.forEach((run) => run());

/** @param {RawLetter[]} letters */
function handOut(letters) {
  for (const [mailbox, text, from, sent] of letters) readers.get(mailbox)?.({ text, from, sent });
}

threads.listen((letters) => (letters.length === 0 ? flush() : handOut(letters)));

/** @returns {[number, number]} */
function openPair() {
  const first = threads.openPair();
  return [first, first + 1];
}

/**
 * Makes a mailbox this thread's. `read` is given what it holds, now and later, and must run none of the program's code.
 * @type {(mailbox: number, read: (post: Post) => void) => void}
 */
function claim(mailbox, read) {
  readers.set(mailbox, read);
  threads.setOwned(mailbox, true);
  handOut(threads.collect(mailbox));
}

/** Leaves a mailbox to the thread that claims it next. @param {number} mailbox */
function release(mailbox) {
  readers.delete(mailbox);
  threads.setOwned(mailbox, false);
}

/** @param {number} mailbox */
function close(mailbox) {
  readers.delete(mailbox);
  threads.close(mailbox);
}

/** @type {(text: string) => Post} */
const ownPost = (text) => ({ text, from: threads.id, sent: 0 });

/** @type {(to: number, text: string, api: string) => void} */
function send(to, text, api) {
  const read = readers.get(to);
  if (read) return read(ownPost(text));
  flush();
  threads.send(to, text, api);
}

/** @type {(address: [own: number, peer: number], api: string) => void} */
function hangUp([own, peer], api) {
  close(own);
  send(peer, '', api);
}

/** Lets the threads that are behind run, before this one looks at something that they may change. */
function catchUp() {
  flush();
  threads.catchUp();
}

/** Reads a mailbox now, and not only in the next poll. @param {number} mailbox */
function collect(mailbox) {
  catchUp();
  handOut(threads.collect(mailbox));
}

/** A list that any thread can add to. @template Notice */
class Board {
  #seen = 0;

  /** @param {string} topic */
  constructor(topic) {
    this.topic = topic;
  }

  /** @param {Notice} notice */
  post(notice) {
    threads.post(this.topic, stringify(notice));
  }

  /** @returns {Notice[]} Those that this thread has not read yet, its own included. */
  readNew() {
    const notices = threads.read(this.topic, this.#seen);
    this.#seen += notices.length;
    return notices.map((notice) => parse(notice));
  }
}

module.exports = {
  Board,
  catchUp,
  claim,
  close,
  collect,
  flush,
  flushers,
  handOut,
  hangUp,
  openPair,
  ownPost,
  parse,
  release,
  send,
  stringify,
  /** Tells the trace which callback takes a post. @type {(callback: number, post: Post) => void} */
  noteDelivery: (callback, { from, sent }) => threads.noteDelivery(callback, from, sent),
};
