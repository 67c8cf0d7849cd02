// Which thread this is, and what it was started with.
'use strict';

const { PID } = require('../process/current.js');

const { threadStart } = binding('host');

/** @type {ThreadStart | undefined} */
const start = threadStart === undefined ? undefined : JSON.parse(threadStart);
const isWorker = start?.process !== undefined;
/** The id of the main thread of this thread's process. */
const processId = start ? (start.process ?? binding('threads').id) : 0;

module.exports = {
  start,
  isWorker,
  processId,
  pidOf: (/** @type {number} */ thread) => PID + thread,
  /** @type {ThreadStart['outlets']} */
  outlets: start?.outlets ?? { 1: { fd: 1 }, 2: { fd: 2 } },
  /** What `worker_threads` gives in a worker. `inside-worker.js` fills it in before the worker's script runs. */
  worker: { threadId: 0, name: '', parentPort: /** @type {any} */ (null), data: /** @type {unknown} */ (null) },
  /** @type {Map<unknown, unknown>} */
  environmentData: new Map(),
};
