// Waiting on shared memory: blocked, in the background, or in a loop that spins.
'use strict';

const loop = require('../loop.js');
const mail = require('./mail.js');

const threads = binding('threads');

/** Reads of one place that lie further apart than this, in microseconds, have real work between them. */
const SPIN_GAP = 20;
/** How many passes of a spin are really run. The less its text says that it only waits, the more. */
const PASSES = { empty: 3, waiting: 2000, unknown: 100_000 };
/** Each skip is longer than the last, up to a millisecond. */
const [FIRST_SKIP, SKIP_GROWTH, LONGEST_SKIP] = [2, 1.5, 1000];
const ATOMIC_CONDITION = /^while \(!?Atomics\.\w+\([^()]*\)(?: ?[!=<>]=* ?[\w.-]+)?\)(.*)$/;

/** @type {number | undefined} */
let sleeper;
/** The mailboxes of this thread's `waitAsync` calls. @type {Set<number>} */
const listeners = new Set();
/** The places that have been read again and again with no change. @type {Map<string, { value: unknown, passes: number, real?: number }>} */
const spins = new Map();
let lastRead = -Infinity;

/**
 * Blocks until the place is notified or, with no `offset`, until the buffer changes.
 * @type {(api: string, buffer: number, offset: number | undefined, micros: number, charge: (micros: number) => void) => boolean}
 */
function sleep(api, buffer, offset, micros, charge) {
  sleeper ??= threads.openPair();
  threads.enlist(buffer, offset, sleeper);
  let slept = threads.sleep(sleeper, micros, api);
  const isWoken = !threads.delist(sleeper);
  // A thread that has run ahead may have woken it just after its time was up.
  if (isWoken && slept >= micros) slept = threads.sleep(sleeper, Infinity, api);
  charge(slept);
  threads.collect(sleeper);
  return isWoken;
}

/** Whether it was notified in time. @type {(buffer: number, offset: number, micros: number) => boolean} */
const block = (buffer, offset, micros) =>
  sleep('Atomics.wait', buffer, offset, micros, (slept) => loop.block('Atomics.wait', slept));

/**
 * Calls `wake` in poll once the place is notified. It keeps nothing alive. The result gives up, if it is not too late.
 * @type {(buffer: number, offset: number, wake: () => void) => () => boolean}
 */
function listen(buffer, offset, wake) {
  const mailbox = threads.openPair();
  listeners.add(mailbox);
  mail.claim(mailbox, (post) => {
    listeners.delete(mailbox);
    mail.noteDelivery(loop.poll({ api: 'Atomics.waitAsync', name: 'notify' }, wake), post);
  });
  threads.enlist(buffer, offset, mailbox);
  return () => threads.delist(mailbox) && listeners.delete(mailbox);
}

/** @type {(buffer: number, offset: number, count: number) => number} */
function notify(buffer, offset, count) {
  const woken = threads.notify(buffer, offset, count);
  if (woken > 0) for (const mailbox of [...listeners]) mail.handOut(threads.collect(mailbox));
  return woken;
}

/** How many passes of the running statement are to be run before the clock is moved on. */
function realPasses() {
  const site = binding('source').statement();
  const body = site === undefined ? undefined : ATOMIC_CONDITION.exec(binding('source').site(site).label)?.[1];
  if (body === undefined) return PASSES.unknown;
  return /^ ?(\{ ?\})?$/.test(body) ? PASSES.empty : PASSES.waiting;
}

/**
 * An operation has left a place as it was. A loop that keeps doing so waits for another thread, and is fast-forwarded.
 * @type {(api: string, buffer: number, offset: number, value: unknown) => void}
 */
function noteUnchanged(api, buffer, offset, value) {
  const key = `${buffer} ${offset}`;
  let spin = spins.get(key);
  if (threads.now() - lastRead > SPIN_GAP || (spin && spin.value !== value) || spins.size > PASSES.empty) {
    spins.clear();
    spin = undefined;
  }
  if (!spin) spins.set(key, (spin = { value, passes: 0 }));
  if (++spin.passes === PASSES.empty) spin.real = realPasses();
  if (spin.real === PASSES.empty) {
    sleep(api, buffer, undefined, Infinity, (slept) => loop.block(api, slept));
    spins.clear();
  } else if (spin.real !== undefined && spin.passes >= spin.real) {
    threads.noteSkippedWait();
    sleep(
      api,
      buffer,
      undefined,
      Math.min(FIRST_SKIP * SKIP_GROWTH ** (spin.passes - spin.real), LONGEST_SKIP),
      loop.spend,
    );
  }
  lastRead = threads.now();
}

module.exports = { block, listen, noteProgress: () => spins.clear(), noteUnchanged, notify };
