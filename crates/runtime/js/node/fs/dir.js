// `fs.Dir`: a directory that is read in batches, one trip each.
'use strict';

const { checkInteger, checkType, codedError } = require('../../web/errors.js');
const { tick } = require('../loop.js');
const { fromName } = require('./arguments.js');
const { Call, job } = require('./call.js');
const { Dirent } = require('./stats.js');

/** @typedef {import('./call.js').Done} Done */

const closedError = () => codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');

/** @type {(start: (done: Done) => void) => Promise<any>} */
const promised = (start) =>
  new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result))));

class Dir {
  #path;
  #unread;
  #batchSize;
  /** @type {InstanceType<typeof Dirent>[]} */
  #batch = [];
  #closed = false;
  /**
   * The calls that wait for a read in the pool, while there is one.
   * @type {(() => void)[] | undefined}
   */
  #backlog;

  /**
   * @param {string} path
   * @param {[name: string, kind: string][]} entries
   * @param {Record<string, any>} options
   */
  constructor(path, entries, { encoding, bufferSize = 32 }) {
    checkInteger(bufferSize, 'options.bufferSize', 1, 2 ** 32 - 1);
    this.#path = path;
    this.#unread = entries.map(([name, kind]) => new Dirent(fromName(name, encoding), kind, path));
    this.#batchSize = bufferSize;
  }

  get path() {
    return this.#path;
  }

  /** @returns {import('./call.js').Plan} */
  *#next() {
    if (this.#batch.length === 0) this.#batch = yield job('readdir', () => this.#unread.splice(0, this.#batchSize));
    return this.#batch.shift() ?? null;
  }

  /** @returns {import('./call.js').Plan} */
  *#shut() {
    this.#closed = true;
    yield job('closedir', () => {});
  }

  /** @type {(done: Done, callback?: Done) => void} */
  #read(done, callback) {
    if (this.#closed) throw closedError();
    if (this.#backlog) return void this.#backlog.push(() => this.#read(done, callback));
    if (this.#batch.length > 0) {
      const entry = this.#batch.shift();
      return callback ? void tick('dir.read', () => done(null, entry), callback) : done(null, entry);
    }
    const backlog = /** @type {(() => void)[]} */ (this.#backlog = []);
    new Call('callback', 'dir.read', callback).start(this.#next(), (error, entry) => {
      tick('dir.read', () => {
        this.#backlog = undefined;
        for (const call of backlog) call();
      });
      done(error, entry);
    });
  }

  /** @param {Done} [callback] */
  read(callback) {
    if (callback === undefined) return promised((done) => this.#read(done));
    checkType(callback, 'function', 'callback');
    return this.#read(callback, callback);
  }

  /** @type {(callback?: Done) => Promise<void> | void} */
  close(callback) {
    if (callback === undefined)
      return this.#closed ? Promise.reject(closedError()) : promised((done) => this.close(done));
    checkType(callback, 'function', 'callback');
    if (this.#closed) tick('dir.close', () => callback(closedError()), callback);
    else if (this.#backlog) this.#backlog.push(() => this.close(callback));
    else new Call('callback', 'dir.close', callback).start(this.#shut(), (error) => callback(error));
  }

  /** @type {(api: string, plan: import('./call.js').Plan) => any} */
  #block(api, plan) {
    if (this.#closed) throw closedError();
    if (!this.#backlog) return new Call('sync', api).block(plan);
    const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
    throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
  }

  readSync() {
    return this.#block('dir.readSync', this.#next());
  }

  closeSync() {
    this.#block('dir.closeSync', this.#shut());
  }

  async *entries() {
    try {
      for (let entry = await this.read(); entry !== null; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }
}

module.exports = { Dir };
