// A worker's side of things: its script, its output, its input and its end.
'use strict';

const process = require('../builtins/process.js');
const lifecycle = require('../lifecycle.js');
const loop = require('../loop.js');
const { PORTS, endpoints, portAt } = require('../message-port.js');
const { current } = require('../process/current.js');
const { Line } = require('./line.js');
const { unpack } = require('./packing.js');
const { environmentData, worker } = require('./self.js');
const { origin } = require('./worker-output.js');

const host = binding('host');

/** From `online` to the first line of the script. */
const SET_UP_MICROS = 2000;
const WRITE_MICROS = 20;
/** Loading what Node needs to describe an error. */
const REPORT_MICROS = 1000;

/** A stream that sends one batch at a time, and the next only when the parent has asked for more. */
class Outbox {
  /** @type {import('./worker-output.js').Chunk[]} */
  #chunks = [];
  #hold = new loop.Hold('port');
  #isWaiting = false;

  /** @param {(chunks: import('./worker-output.js').Chunk[]) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {string} text */
  write(text) {
    loop.firstUse('console.log', 3000);
    loop.spend(WRITE_MICROS);
    this.#chunks.push([text, ...origin()]);
    if (!this.#isWaiting) this.sendMore();
  }

  sendMore() {
    this.#isWaiting = this.#chunks.length > 0;
    this.#hold.set(this.#isWaiting);
    if (this.#isWaiting) this.send(this.#chunks.splice(0));
  }
}

/** `process.stdin`, which the parent feeds if it was asked to, and which is otherwise empty. @param {boolean} isFed */
function openInput(isFed) {
  const hold = new loop.Hold('port');
  /** @type {any} */
  let stream;
  let hasEnded = !isFed;
  const get = () => {
    if (stream) return stream;
    stream = new (require('../builtins/stream.js').Readable)({ read: () => hold.set(!hasEnded) });
    if (!isFed) stream.push(null);
    return stream;
  };
  Object.defineProperty(process, 'stdin', { get, enumerable: true, configurable: true });
  return (/** @type {string | null} */ base64) => {
    hasEnded = base64 === null;
    if (hasEnded) hold.set(false);
    get().push(base64 === null ? null : require('../builtins/buffer.js').Buffer.from(base64, 'base64'));
  };
}

/** @type {(start: ThreadStart, runEntry: () => void) => void} */
function setUp(start, runEntry) {
  const untilLoaded = new loop.Hold('port');
  // Messages wait until the script's own port is made, and so miss the poll in which the script runs.
  binding('threads').setOwned(start.lines.port[0], false);
  /** @type {(fd: 1 | 2) => Outbox} */
  const outbox = (fd) => new Outbox((chunks) => line.send(fd === 1 ? 'stdout' : 'stderr', chunks));
  const outboxes = { 1: outbox(1), 2: outbox(2) };

  /** @type {InstanceType<typeof Line>} */
  const line = new Line(start.lines.control, {
    script(threadId, name, text) {
      untilLoaded.set(false);
      worker.parentPort = portAt(start.lines.port);
      endpoints.of(worker.parentPort).api = 'parentPort';
      const [data, environment] = unpack(text, PORTS).value;
      Object.assign(worker, { threadId, name, data });
      for (const [key, value] of environment) environmentData.set(key, value);
      line.send('online');
      loop.spend(SET_UP_MICROS);
      runEntry();
    },
    more: (/** @type {1 | 2} */ fd) => outboxes[fd].sendMore(),
    stdin: openInput(!start.hasNoInput),
  });

  current.isWorker = true;
  host.write = (fd, text) => outboxes[fd].write(text);
  const { exit } = host;
  host.exit = (code, cause) => {
    if (rules.workerFlushesOutputAtExit) for (const left of Object.values(outboxes)) left.sendMore();
    return exit(code, cause);
  };
  lifecycle.state.crashWorker = (error, code) => {
    require('../../language/stack.js').stopIfOutOfStack(error);
    loop.spend(REPORT_MICROS);
    line.send('error', require('./worker-errors.js').describeError(error));
    return host.exit(code, 'requested');
  };
  untilLoaded.set(true);
}

module.exports = { setUp };
