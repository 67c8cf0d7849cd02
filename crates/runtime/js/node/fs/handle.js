// `FileHandle`: a descriptor for the promise API, which closes only when nothing is using it.
'use strict';

const EventEmitter = require('../builtins/events.js');
const { refuse, refuseCalls } = require('../../language/unmodelled.js');
const { Call } = require('./call.js');
const { operation } = require('./operations.js');
const { retainers } = require('./retainers.js');

/** The operation behind each method. */
const METHODS = {
  appendFile: 'writeFile',
  chmod: 'fchmod',
  datasync: 'fdatasync',
  read: 'read',
  readFile: 'readFile',
  readv: 'readv',
  stat: 'fstat',
  sync: 'fsync',
  truncate: 'ftruncate',
  utimes: 'futimes',
  write: 'write',
  writeFile: 'writeFile',
  writev: 'writev',
};

class FileHandle extends EventEmitter {
  #fd;
  /** The calls and streams that are using the descriptor. */
  #users = 0;
  /** @type {Promise<void> | undefined} */
  #closing;
  #whenUnused = () => {};

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#fd = fd;
    retainers.set(this, () => FileHandle.retain(this));
  }

  get fd() {
    return this.#fd;
  }

  close = () => {
    if (this.#fd === -1) return Promise.resolve();
    if (this.#closing) return this.#closing;
    this.#closing = new Promise((resolve) => {
      this.#whenUnused = () => {
        const call = Object.assign(new Call('promise', 'filehandle.close'), { hops: 5 });
        resolve(call.promise(operation('close').call(call, this.#fd)));
        this.#fd = -1;
      };
    });
    if (this.#users === 0) this.#whenUnused();
    this.emit('close');
    return this.#closing;
  };

  /**
   * Keeps a handle open.
   * @param {FileHandle} handle
   * @returns {() => void} Lets it go.
   */
  static retain(handle) {
    handle.#users++;
    return () => --handle.#users === 0 && handle.#whenUnused();
  }

  /** @param {object} [options] */
  createReadStream(options) {
    return new (require('./streams.js').ReadStream)(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return new (require('./streams.js').WriteStream)(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    const input = this.createReadStream(options);
    return require('../builtins/readline.js').createInterface({ input, crlfDelay: Infinity });
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    refuse("printing a FileHandle's internal state");
  }
}

for (const [method, name] of Object.entries(METHODS)) {
  /** @type {(this: FileHandle, ...args: unknown[]) => Promise<unknown>} */
  const value = function (...args) {
    if (this.fd === -1)
      return Promise.reject(Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name }));
    const call = new Call('promise', `filehandle.${method}`, undefined, [this.fd]);
    Object.assign(call, { handle: this, extraHops: 1 });
    return call.promise(operation(name).call(call, this.fd, ...args), FileHandle.retain(this));
  };
  Object.defineProperty(FileHandle.prototype, method, { value, writable: true, configurable: true });
}
refuseCalls(FileHandle.prototype, 'filehandle', ['chown', 'getAsyncId', 'readableWebStream']);

module.exports = { FileHandle };
