// Starts another thread, and shares with it what a machine or a process has only one of: the disk, ports and the pool.
'use strict';

const { LONG_JOB, activeJobs, shared } = require('../loop.js');
const { environment } = require('../process/current.js');
const mail = require('./mail.js');
const { processId } = require('./self.js');
const { shareDisk } = require('./shared-disk.js');

const threads = binding('threads');

const DEFAULT_POOL_SIZE = 4;

/** Every thread of a process works out the same bookings from the same list of long jobs. */
function sharePool() {
  /** @type {InstanceType<typeof mail.Board<[queued: number, micros: number, size: number]>>} */
  const board = new mail.Board(`pool ${processId}`);
  /** When each thread of the pool is free. @type {number[]} */
  let free = [];
  const size = () => Math.min(Math.max(parseInt(environment.UV_THREADPOOL_SIZE, 10) || DEFAULT_POOL_SIZE, 1), 1024);

  for (const { micros, since } of activeJobs) {
    if (since !== undefined) board.post([threads.now() - (binding('loop').peek() - since) * 1000, micros, size()]);
  }
  shared.pool = {
    book(micros) {
      mail.catchUp();
      for (const [queued, length, firstSize] of board.readNew()) {
        if (free.length === 0) free = Array(firstSize).fill(0);
        free[0] = Math.max(free[0], queued) + length;
        free.sort((left, right) => left - right);
      }
      if (free[0] > threads.now()) threads.poolBusyFor(free[0] - threads.now());
      if (micros >= LONG_JOB) board.post([threads.now(), micros, size()]);
    },
  };
}

/** No connection crosses threads. This is there to refuse one by name, and not with `ECONNREFUSED`. */
function sharePorts() {
  /** @type {InstanceType<typeof mail.Board<[port: number, thread: number, isOpen: boolean]>>} */
  const board = new mail.Board('ports');
  /** @type {Set<number>} */
  const elsewhere = new Set();
  shared.ports = {
    note: (port, isOpen) => board.post([port, threads.id, isOpen]),
    isListening(port) {
      mail.catchUp();
      for (const [changed, thread, isOpen] of board.readNew()) {
        if (thread !== threads.id) elsewhere[isOpen ? 'add' : 'delete'](changed);
      }
      return elsewhere.has(port);
    },
  };
  for (const port of shared.ownPorts?.() ?? []) shared.ports.note(port, true);
}

function beginSharing() {
  if (shared.disk) return;
  shareDisk();
  sharePool();
  sharePorts();
}

/**
 * Gives the thread's id, its number among those of its kind, and the mailbox in which its end is reported.
 * @param {ThreadStart} start
 * @param {number} micros How long it typically takes to come up.
 */
function startThread(start, micros) {
  beginSharing();
  mail.flush();
  const exitMailbox = threads.openPair();
  const mailboxes = Object.values(start.lines).map(([own]) => own);
  const [id, number] = threads.start(
    start.process === undefined,
    mail.stringify(start),
    exitMailbox,
    mailboxes,
    micros,
  );
  return { id, number, exitMailbox };
}

module.exports = { beginSharing, startThread };
