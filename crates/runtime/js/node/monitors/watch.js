// `fs.watch`, as on Linux: the kernel queues an event for each change, and poll delivers all that have come.
'use strict';

const { refuse } = require('../../language/unmodelled.js');
const { AbortError, checkSignal } = require('../../web/errors.js');
const { Buffer } = require('../builtins/buffer.js');
const EventEmitter = require('../builtins/events.js');
const context = require('../context.js');
const { toPath } = require('../fs/arguments.js');
const kernel = require('../fs/kernel.js');
const loop = require('../loop.js');

/** @typedef {InstanceType<typeof import('../disk.js').DiskNode>} Node */
/** @typedef {{ node: Node, name: string, tell(type: string, name: string): void }} Watch */

/** @type {Set<Watch>} */
const watches = new Set();
/** The events that have not been delivered. `cause` tells apart those that look alike. @type {{ node: Node, name: string | undefined, cause: string }[]} */
const unread = [];

/** @type {(node: Node, name: string | undefined, cause: string) => void} */
function queue(node, name, cause) {
  const last = unread.at(-1);
  if (last?.node === node && last.name === name && last.cause === cause) return;
  if (unread.push({ node, name, cause }) === 1) loop.poll({ api: 'fs.watch', name: 'change' }, deliver);
}

/** Each event is a callback of its own, with a drain after it. */
function deliver(batch = unread.splice(0)) {
  const [{ node, name, cause }, ...rest] = batch;
  if (rest.length > 0) loop.pollAgain({ api: 'fs.watch', name: 'change' }, () => deliver(rest));
  const type = cause === 'content' || cause === 'attributes' ? 'change' : 'rename';
  for (const watch of [...watches]) if (watch.node === node && watches.has(watch)) watch.tell(type, name ?? watch.name);
}

const watchedNodes = () => new Set([...watches].map(({ node }) => node));

loop.noteWritten(kernel.OBSERVERS);

kernel.observers.changed = (changed, cause) => {
  for (const node of watchedNodes()) {
    if (node === changed) queue(node, undefined, cause);
    for (const name of node.namesOf(changed)) queue(node, name, cause);
  }
};

kernel.observers.renamed = ({ parent, name }, node, cause) => {
  const watched = watchedNodes();
  if (watched.has(node) && cause === 'left') queue(node, undefined, 'moved');
  if (watched.has(node) && (cause === 'removed' || cause === 'replaced')) {
    for (const step of [...(node.kind === 'file' ? ['attributes'] : []), 'removed', 'unwatched'])
      queue(node, undefined, step);
  }
  if (watched.has(parent) && cause !== 'replaced') queue(parent, name, cause);
};

/** Node lists a watcher's handle until the close phase has closed it. */
function closeHandle() {
  const handle = new loop.Hold('watcher');
  handle.setIdle(true);
  loop.closing({ api: 'fs.watch', name: 'close' }, () => handle.setIdle(false));
}

class FSWatcher extends EventEmitter {
  #hold;
  #scope = context.capture();
  /** @type {Watch} */
  #watch;

  /**
   * @param {string} path
   * @param {{ persistent?: boolean, encoding?: string }} options
   */
  constructor(path, { persistent = true, encoding = 'utf8' }) {
    super();
    const fail = (/** @type {string} */ code) => {
      closeHandle();
      return Object.assign(kernel.blame('watch', path)(code), { filename: path });
    };
    const tell = (/** @type {string} */ type, /** @type {string} */ name) => {
      context.enter(this.#scope);
      this.emit('change', type, encoding === 'buffer' ? Buffer.from(name) : Buffer.from(name).toString(encoding));
    };
    this.#watch = { node: kernel.input(path, fail), name: path.slice(path.lastIndexOf('/') + 1), tell };
    watches.add(this.#watch);
    this.#hold = new loop.Hold('watcher', path);
    this.#hold.set(persistent);
  }

  close() {
    if (!watches.delete(this.#watch)) return;
    if (loop.activeHolds.has(this.#hold)) closeHandle();
    this.#hold.set(false);
    loop.tick('fs.watch', () => this.emit('close'));
  }

  ref() {
    this.#hold.set(watches.has(this.#watch));
    return this;
  }

  unref() {
    this.#hold.set(false);
    return this;
  }
}

/** @type {(path: unknown, ...rest: any[]) => any} */
function watch(path, ...rest) {
  const listener = rest.find((it) => typeof it === 'function');
  const options = typeof rest[0] === 'string' ? { encoding: rest[0] } : { ...rest[0] };
  for (const name of ['recursive', 'ignore']) if (options[name]) refuse(`the ${name} option of fs.watch`);
  checkSignal(options.signal, 'options.signal');
  const watcher = /** @type {any} */ (new FSWatcher(toPath(path), options));
  if (listener) watcher.on('change', listener);
  if (options.signal?.aborted) loop.tick('fs.watch', () => watcher.close());
  else options.signal?.addEventListener('abort', () => watcher.close());
  return watcher;
}

/** @type {(path: unknown, options?: any) => AsyncGenerator<object>} */
async function* watchPromised(path, options = {}) {
  /** @type {object[]} */
  const events = [];
  /** @type {((value?: unknown) => void) | undefined} */
  let wake;
  const watcher = watch(path, options, (/** @type {string} */ eventType, /** @type {string} */ filename) => {
    if (rules.promisedWatchQueuesEvents) events.push({ __proto__: null, eventType, filename });
    else if (wake) events.push({ eventType, filename });
    wake?.();
    wake = undefined;
  });
  options.signal?.addEventListener('abort', () => wake?.());
  try {
    while (!options.signal?.aborted) {
      if (events.length === 0) await new Promise((resolve) => (wake = resolve));
      else yield /** @type {object} */ (events.shift());
    }
    throw new AbortError(undefined, { cause: options.signal.reason });
  } finally {
    watcher.close();
  }
}

module.exports = { watch, watchPromised };
