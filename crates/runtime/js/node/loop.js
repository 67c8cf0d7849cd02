// The library's door to the loop core. The core holds ids; the functions behind them live here.
'use strict';

const context = require('./context.js');
const { current, nextTickIsReplaced } = require('./process/current.js');

const core = binding('loop');

/** @type {Map<number, () => void>} */
const callbacks = new Map();
/** @type {Map<number, () => void>} */
const jobs = new Map();
/** @type {Set<TaskInfo & { micros: number, since?: number }>} */
const activeJobs = new Set();
/** @type {Set<Hold>} */
const activeHolds = new Set();
let poolStarted = false;

/**
 * What the threads of a run share. `threads/sharing.js` fills these in once there are several.
 * @type {{
 *   pool?: { book(micros: number): void },
 *   ports?: { isListening(port: number): boolean, note(port: number, isOpen: boolean): void },
 *   ownPorts?: () => number[],
 *   disk?: {
 *     catchUp(): void, refresh(): void, changed(node: any): void,
 *     linked(parent: any, name: string, node: any): void, unlinked(parent: any, name: string): void,
 *   },
 *   isWatchingDisk?: () => boolean,
 * }}
 */
const shared = {};
/** A job this long, in microseconds, can keep another thread's jobs waiting. */
const LONG_JOB = 1000;

/**
 * @param {number} id
 * @param {() => void} run
 */
function keep(id, run) {
  callbacks.set(id, context.carry(run));
  return id;
}

/**
 * Calls the callback that the core chose.
 * @param {number} id
 */
function runCallback(id) {
  const run = callbacks.get(id);
  callbacks.delete(id);
  context.enter(undefined);
  if (jobs.size > 0) finishJob(id);
  run?.();
}

/**
 * Does the work of a job that has finished. It is put off until something could see it.
 * @param {number} id
 */
function finishJob(id) {
  const work = jobs.get(id);
  jobs.delete(id);
  work?.();
}

/** Node reads `UV_THREADPOOL_SIZE` and starts the threads on first use. */
function startPool() {
  poolStarted = true;
  const wanted = require('./process/current.js').environment.UV_THREADPOOL_SIZE;
  if (wanted !== undefined) core.setPoolSize(Math.min(Math.max(parseInt(wanted, 10) || 1, 1), 1024));
}

/**
 * One trip through the thread pool. `work` runs when a thread finishes the job, in the order in which jobs finish,
 * and must not call the user's code. `done` runs in poll, with what `work` threw or returned.
 * @template T
 * @param {TaskInfo & { micros: number, slow?: boolean }} info `micros` is the typical duration; `slow` marks DNS.
 * @param {() => T} work
 * @param {(error: any, result: T) => void} done
 */
function submit(info, work, done) {
  const first = !poolStarted;
  if (first) startPool();
  /** @type {unknown} */
  let error = null;
  /** @type {T} */
  let result;
  const request = { api: info.api, micros: info.micros, since: info.micros < LONG_JOB ? undefined : core.peek() };
  shared.pool?.book(info.micros);
  activeJobs.add(request);
  const id = keep(core.job(info, info.micros, info.slow === true), () => {
    try {
      done(error, result);
    } finally {
      activeJobs.delete(request);
    }
  });
  // The first job is under way while the main thread still warms up.
  if (first) core.firstUse(info.api, 300);
  jobs.set(id, () => {
    try {
      result = work();
    } catch (thrown) {
      error = thrown;
    }
  });
  core.takeEarlyWork().forEach(finishJob);
}

/** Does the work of the jobs that have finished by now. A synchronous call that could see their effects needs it. */
function catchUp() {
  if (jobs.size > 0) core.finishedJobs().forEach(finishJob);
}

/** Keeps the loop alive while it is set, as an active, ref'd handle or a request in flight does. */
class Hold {
  #id = 0;
  #idleId = 0;

  /**
   * @param {HoldKind} kind
   * @param {string} [label] For a server, its port.
   */
  constructor(kind, label = '') {
    this.kind = kind;
    this.label = label;
  }

  /** @param {boolean} alive */
  set(alive) {
    if (alive === (this.#id !== 0)) return;
    if (!alive) core.release(this.#id);
    this.#id = alive ? core.hold(this.kind, this.label) : 0;
    this.#updateList();
  }

  /**
   * Says whether the handle is open and ref'd but waits for nothing. Node lists it then, though it holds nothing.
   * @param {boolean} idle
   */
  setIdle(idle) {
    if (idle === (this.#idleId !== 0)) return;
    if (!idle) core.endIdle(this.#idleId);
    this.#idleId = idle ? core.beginIdle(this.kind) : 0;
    this.#updateList();
  }

  #updateList() {
    if (this.#id !== 0 || this.#idleId !== 0) activeHolds.add(this);
    else activeHolds.delete(this);
  }
}

module.exports = {
  runCallback,
  keep,
  /** @param {number} id */
  forget: (id) => callbacks.delete(id),
  submit,
  catchUp,
  Hold,
  activeHolds,
  activeJobs,
  shared,
  LONG_JOB,

  /**
   * Asked in turn when poll would sleep for ever. One that starts something returns true.
   * @type {(() => boolean)[]}
   */
  idleHandlers: [],

  /**
   * Queues a tick of Node's own, on behalf of `api`, such as `stream`. It obeys a replaced `process.nextTick`.
   * @type {(api: string, run: () => void, callback?: unknown) => void}
   */
  tick(api, run, callback) {
    if (nextTickIsReplaced()) current.process.nextTick(run);
    else keep(core.tick('internal', api, callback), run);
  },

  /**
   * Runs in the pending phase, and keeps the loop alive until then.
   * @type {(info: TaskInfo, run: () => void) => number}
   */
  pending: (info, run) => keep(core.pending(info), run),

  /**
   * An I/O event that becomes ready after `delayMicros`. Poll takes one batch of ready events in the order in which
   * they became ready, so one made during poll waits an iteration. It does not keep the loop alive: use a `Hold`.
   * @type {(info: TaskInfo, run: () => void, delayMicros?: number) => number}
   */
  poll: (info, run, delayMicros = 0) => keep(core.poll(info, delayMicros), run),

  /**
   * An event that is ready now on a numbered socket, which takes the place in the batch that epoll would give it.
   * @type {(info: TaskInfo, descriptor: number, run: () => void) => number}
   */
  pollSocket: (info, descriptor, run) => keep(core.pollSocket(info, descriptor), run),

  /**
   * A further callback of the poll event that is running. It follows that one's drain, ahead of the rest of the batch.
   * @type {(info: TaskInfo, run: () => void) => number}
   */
  pollAgain: (info, run) => keep(core.pollAgain(info), run),

  /** Says that libuv has begun to wait for something on a socket. */
  watch: core.watch,

  /**
   * A message for a port, delivered in poll after the pool's results. Open ports are served in turn, each up to its
   * batch limit. It does not keep the loop alive.
   * @type {(info: TaskInfo, port: number, run: () => void) => number}
   */
  message: (info, port, run) => keep(core.message(info, port), run),
  openPort: core.openPort,
  closePort: core.closePort,
  /** Says that the running callback stands for work outside JavaScript, which no drain follows. */
  skipDrain: core.skipDrain,

  /**
   * Runs in the close phase, last closed first, and keeps the loop alive until then.
   * @type {(info: TaskInfo, run: () => void) => number}
   */
  closing: (info, run) => keep(core.closing(info), run),

  /**
   * The answer to a real request sent now, named like `GET https://example.com/`. If `answered`, it is a poll event
   * after `latencyMicros`. If not, it is known to take at least that long, and the run ends as "awaiting host" when
   * poll needs to know more. It does not keep the loop alive.
   * @type {(info: TaskInfo, request: string, latencyMicros: number, answered: boolean, run: () => void) => number}
   */
  response: (info, request, latencyMicros, answered, run) =>
    keep(core.response(info, request, latencyMicros, answered), run),

  /**
   * Withdraws a callback that has not run. Pool jobs and ticks cannot be withdrawn.
   * @param {number} id
   */
  cancel(id) {
    if (callbacks.delete(id)) core.cancel(id);
  },

  /** Says that the socket event which is queued next is data that another connection's may overtake. */
  mayBeOvertaken: core.mayBeOvertaken,

  /**
   * Each tells the explorer that the running code uses a named part of the disk. Two private callbacks commute unless
   * one writes what the other uses, or adds to what it reads.
   */
  noteRead: core.noteRead,
  noteAdded: core.noteAdded,
  noteWritten: core.noteWritten,
  /** Says that the running callback has changed nothing but the disk and its own operation. */
  keepPrivate: core.keepPrivate,
  /**
   * Follow the promise of a file operation, from its making until just before it settles. If only a `Promise.all`
   * waits for it, and it is fulfilled after private work, then that commutes with the rest of the group.
   */
  expectSettling: core.expectSettling,
  noteSettling: core.noteSettling,

  /** Charges the main thread for ordinary work, in microseconds. */
  spend: core.spend,
  /** Charges it for a synchronous call, which the trace shows as blocking. */
  block: core.block,
  /** Charges it once for loading an API. The explorer also tries the run without the charge. */
  firstUse: core.firstUse,
  /**
   * Reads the clock on the program's behalf: fractional, or whole, milliseconds since the process began. A read makes
   * the run depend on timing and slows the explorer, so the library makes none that the program did not ask for.
   */
  now: core.now,
  nowMillis: core.nowMillis,
  /** The time for a record that the program may never look at. It is not a read: make one when the program looks. */
  peek: core.peek,
};
