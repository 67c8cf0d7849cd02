// `tee`: feeds two streams from one, at the pace of the faster.
'use strict';

const { platform } = require('../../language/platform.js');
const { Deferred, soon, when } = require('./common.js');
const { ReadLock } = require('./supply.js');

/** @typedef {InstanceType<typeof import('./supply.js').Supply>} Supply */

/**
 * @param {Supply} trunk
 * @param {Supply[]} branches Two that have not begun.
 * @param {(chunk: any) => unknown} copy Makes the second branch's chunk.
 */
function tee(trunk, branches, copy) {
  const lock = new ReadLock(trunk);
  /** Why each branch was cancelled. @type {Map<Supply, unknown>} */
  const reasons = new Map();
  const cancelled = new Deferred();
  let isReading = false;
  /** Whether a branch asked for more during a read. */
  let isOwed = false;

  const settleCancels = () => reasons.size === branches.length || cancelled.resolve();

  /** @param {unknown} chunk */
  function share(chunk) {
    isOwed = false;
    const chunks = [chunk, copy(chunk)];
    branches.forEach((branch, index) => branch.push(chunks[index]));
    isReading = false;
    if (isOwed) pull();
  }

  function end() {
    isReading = false;
    for (const branch of branches) branch.end();
    settleCancels();
  }

  async function pull() {
    isOwed = isReading;
    if (isReading) return;
    isReading = true;
    trunk.read({
      chunk: (chunk) => soon(() => share(chunk)),
      end: () => platform.soon('ReadableStream.tee', end),
      fail: () => void (isReading = false),
    });
  }

  for (const branch of branches) {
    const cancel = (/** @type {unknown} */ reason) => {
      reasons.set(branch, reason);
      if (reasons.size === branches.length) cancelled.resolve(trunk.cancel(branches.map((it) => reasons.get(it))));
      return cancelled.promise;
    };
    branch.begin({ pull, cancel });
  }
  when(lock.closed.promise, undefined, (reason) => {
    for (const branch of branches) branch.fail(reason);
    settleCancels();
  });
}

module.exports = { tee };
