// `Worker`, as its parent sees it.
'use strict';

const { refuse, refuseMembers } = require('../../language/unmodelled.js');
const { codedError, invalidArgType } = require('../../web/errors.js');
const EventEmitter = require('../builtins/events.js');
const context = require('../context.js');
const lifecycle = require('../lifecycle.js');
const loop = require('../loop.js');
const { PORTS, emit, endpoints, openPortNumber, portAt, transferList } = require('../message-port.js');
const { environment } = require('../process/current.js');
const { Line } = require('./line.js');
const mail = require('./mail.js');
const { pack } = require('./packing.js');
const self = require('./self.js');
const { startThread } = require('./sharing.js');
const { WorkerOutput } = require('./worker-output.js');

const host = binding('host');

/** Typical times on Linux: the constructor, and from there until the thread runs. */
const CALL_MICROS = 900;
const START_UP_MICROS = 43_000;

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');

/** The ends of workers are served before the ports that the program makes. */
const EXIT_PORT = openPortNumber();

/** @type {(filename: any, isEval: boolean) => { file?: string, code?: string }} */
function entryOf(filename, isEval) {
  if (isEval) {
    if (typeof filename === 'string') return { code: filename };
    const message = "The property 'options.eval' must be false when 'filename' is not a string. Received true";
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
  }
  if (filename?.href && filename.protocol) {
    if (filename.protocol === 'data:') refuse('a Worker from a data: URL');
    return { file: require('../builtins/url.js').fileURLToPath(filename) };
  }
  if (typeof filename !== 'string') throw invalidArgType('filename', 'of type string or an instance of URL', filename);
  if (/^(\/|\.\.?[\\/])/.test(filename)) return { file: require('../builtins/path.js').resolve(filename) };
  const scheme = /^(file:\/\/|data:)/.exec(filename)?.[0];
  const message =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'." +
    (scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : '') +
    ` Received "${filename}"`;
  throw codedError(TypeError, 'ERR_WORKER_PATH', message);
}

/** @type {(env: any) => Record<string, string>} */
function environmentOf(env) {
  if (env === SHARE_ENV) refuse('worker_threads.SHARE_ENV');
  if (env === undefined || env === null) return environment;
  if (typeof env !== 'object') {
    throw invalidArgType('options.env', 'of type object or one of undefined, null, or worker_threads.SHARE_ENV', env);
  }
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, `${value}`]));
}

class Worker extends EventEmitter {
  /** The runtime's id of its thread, until it has ended. @type {number | undefined} */
  #thread;
  #threadId;
  #name;
  #line;
  #port;
  #outputs;
  /** @type {any} */
  #stdin = null;
  #hold = new loop.Hold('worker');
  /** Any of these keeps the parent alive: the thread itself, a listener for its messages, a reader of its output. */
  #refs = { thread: true, port: false, output: false };

  /**
   * @param {any} filename
   * @param {any} [options]
   */
  constructor(filename, options = {}) {
    super();
    for (const name of ['execArgv', 'argv']) {
      if (options[name] && !Array.isArray(options[name])) {
        throw invalidArgType(`options.${name}`, 'an instance of Array', options[name]);
      }
    }
    if (options.execArgv?.length > 0) refuse('a Worker with execArgv');
    if (Object.keys(options.resourceLimits ?? {}).length > 0) refuse('a Worker with resourceLimits');
    const entry = entryOf(filename, Boolean(options.eval));
    const env = environmentOf(options.env);
    const data = pack([options.workerData, self.environmentData], transferList(options.transferList), PORTS);

    loop.spend(CALL_MICROS);
    const [control, port] = [mail.openPair(), mail.openPair()];
    const { id, number, exitMailbox } = startThread(
      {
        ...entry,
        process: self.processId,
        ppid: self.start?.ppid ?? self.pidOf(-1),
        cwd: host.cwd,
        env,
        argv: [entry.file ?? '[worker eval]', ...(options.argv ?? []).map(String)],
        outlets: self.outlets,
        lines: { control: [control[1], control[0]], port: [port[1], port[0]] },
        hasNoInput: !options.stdin,
      },
      START_UP_MICROS,
    );
    this.#thread = id;
    this.#threadId = number;
    this.#name = `${options.name ?? ''}`.trim();

    this.#outputs = { 1: this.#openOutput(1, options.stdout), 2: this.#openOutput(2, options.stderr) };
    this.#line = new Line(control, {
      online: () => this.emit('online'),
      error: (report) => this.emit('error', require('./worker-errors.js').rebuildError(report)),
      stdout: (chunks) => this.#outputs[1].take(chunks),
      stderr: (chunks) => this.#outputs[2].take(chunks),
    });
    this.#port = this.#openPort(port);
    if (options.stdin) this.#openInput();
    this.#line.send('script', number, this.#name, data);
    this.#awaitEnd(exitMailbox);
    this.#setRef('thread', true);
    loop.tick('Worker', () => lifecycle.emit('worker', this));
  }

  get threadId() {
    return this.#thread === undefined ? -1 : this.#threadId;
  }

  get threadName() {
    return this.#thread === undefined ? null : this.#name;
  }

  get stdin() {
    return this.#stdin;
  }

  get stdout() {
    return this.#outputs[1].stream;
  }

  get stderr() {
    return this.#outputs[2].stream;
  }

  /** @param {unknown[]} args */
  postMessage(...args) {
    if (this.#thread !== undefined) Reflect.apply(this.#port.postMessage, this.#port, args);
  }

  terminate() {
    if (this.#thread === undefined) return Promise.resolve();
    this.ref();
    mail.flush();
    binding('threads').stop(this.#thread, '{"code":1}', 'worker.terminate');
    return new Promise((resolve) => this.once('exit', resolve));
  }

  ref() {
    this.#port.ref();
    this.#setRef('thread', true);
  }

  unref() {
    this.#port.unref();
    this.#setRef('thread', false);
  }

  async [Symbol.asyncDispose ?? Symbol('asyncDispose')]() {
    await this.terminate();
  }

  /** @type {(reason: 'thread' | 'port' | 'output', isRefed: boolean) => void} */
  #setRef(reason, isRefed) {
    this.#refs[reason] = isRefed;
    this.#hold.set(this.#thread !== undefined && Object.values(this.#refs).includes(true));
  }

  /** @type {(fd: 1 | 2, isCaptured: unknown) => InstanceType<typeof WorkerOutput>} */
  #openOutput(fd, isCaptured) {
    const askForMore = () => this.#line.send('more', fd);
    return new WorkerOutput(fd, Boolean(isCaptured), askForMore, () => this.#setRef('output', true));
  }

  #openInput() {
    /** @type {(base64: string | null, done: () => void) => void} */
    const send = (base64, done) => {
      if (this.#thread !== undefined) this.#line.send('stdin', base64);
      done();
    };
    this.#stdin = new (require('../builtins/stream.js').Writable)({
      write: (/** @type {any} */ chunk, /** @type {unknown} */ _, /** @type {() => void} */ done) =>
        send(chunk.toString('base64'), done),
      final: (/** @type {() => void} */ done) => send(null, done),
    });
  }

  /**
   * Messages that come before the first listener are lost. Once the last one has gone, they wait for the next.
   * @param {[number, number]} address
   */
  #openPort(address) {
    const port = portAt(address);
    const endpoint = endpoints.of(port);
    endpoint.api = 'Worker';
    endpoint.hold = { set: (alive) => this.#setRef('port', alive) };
    port.on('message', (/** @type {unknown} */ value) => this.emit('message', value));
    port.unref();
    /** @type {(isListening: boolean) => (name: unknown) => void} */
    const follow = (isListening) => (name) => {
      if (name !== 'message' || this.listenerCount('message') > 0) return;
      endpoint.setRef(isListening);
      if (endpoint.started !== isListening) endpoint.setStarted(isListening);
    };
    this.on('newListener', follow(true));
    this.on('removeListener', follow(false));
    return port;
  }

  /** @param {number} mailbox */
  #awaitEnd(mailbox) {
    const scope = context.capture();
    mail.claim(mailbox, (post) => {
      mail.close(mailbox);
      const end = () => context.within(scope, () => this.#end(mail.parse(post.text).code));
      mail.noteDelivery(loop.message({ api: 'Worker', name: 'exit' }, EXIT_PORT, end), post);
    });
  }

  /** What the parent has not read yet comes first, with no drain in between. @param {number} code */
  #end(code) {
    const endpoint = endpoints.of(this.#port);
    for (let left = endpoint.take(); left; left = endpoint.take()) emit(this.#port, 'message', left.value);
    this.#line.finish();
    this.removeAllListeners('message');
    this.#port.close();
    this.#thread = undefined;
    this.#setRef('thread', false);
    for (const output of Object.values(this.#outputs)) output.end();
    this.emit('exit', code);
    this.removeAllListeners();
  }
}

refuseMembers(Worker, 'worker', [
  'cpuUsage',
  'getHeapSnapshot',
  'getHeapStatistics',
  'performance',
  'resourceLimits',
  'startCpuProfile',
  'startHeapProfile',
]);

module.exports = { SHARE_ENV, Worker };
