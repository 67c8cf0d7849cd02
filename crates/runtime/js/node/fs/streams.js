// `fs.ReadStream` and `fs.WriteStream`.
'use strict';

const { checkInteger, checkType, invalidArgType, outOfRange } = require('../../web/errors.js');
const { addMembers, errors, inherit, tick } = require('../streams/common.js');
const { lifeOf } = require('../streams/life.js');
const { Readable } = require('../streams/readable.js');
const { Writable } = require('../streams/writable.js');
const { refuse } = require('../../language/unmodelled.js');
const { bufferClass, toDescriptor, toOptions, toPath } = require('./arguments.js');
const { retainers } = require('./retainers.js');
const { callBack, current, originals } = require('./operations.js');

/** @typedef {import('./call.js').Done} Done */

const READ_SIZE = 64 * 1024;

/** A stream's file, through a descriptor or a FileHandle. It is not closed while a transfer is under way. */
class Source {
  /** @type {any} */
  #handle;
  #releaseHandle = () => {};
  #busy = false;
  /** @type {Done | undefined} */
  #whenIdle;

  /**
   * @param {any} stream
   * @param {string} api
   * @param {unknown} path
   * @param {Record<string, any>} options With `flags` filled in.
   */
  constructor(stream, api, path, { fd, flags, mode = 0o666, start, flush, fs }) {
    if (fs) refuse(`the fs option of ${api}`);
    this.stream = stream;
    this.api = api;
    this.flushes = Boolean(flush) && rules.fsCanFlush;
    if (fd === null || fd === undefined) {
      const name = toPath(path);
      Object.assign(stream, { fd: null, path: path instanceof Uint8Array ? path : name, flags, mode });
    } else {
      stream.fd = toDescriptor(typeof fd === 'number' ? fd : this.#adopt(fd));
    }
    if (start !== undefined) checkInteger(start, 'start', 0);
    stream.start = stream.pos = start;
  }

  /** @param {any} handle */
  #adopt(handle) {
    const retain = retainers.get(handle);
    if (!retain) throw invalidArgType('options.fd', 'of type number or an instance of FileHandle', handle);
    this.#handle = handle;
    this.#releaseHandle = retain();
    this.#handle.on('close', () => this.stream.close());
    return handle.fd;
  }

  /** @param {Done} done */
  open(done) {
    const { stream } = this;
    if (stream.fd !== null) return done(null);
    if (stream.open !== fileMembers.open) refuse("replacing a file stream's open method");
    /** @type {Done} */
    const opened = (error, fd) => {
      if (error) return done(error);
      stream.fd = fd;
      done(null);
      stream.emit('open', fd);
      stream.emit('ready');
    };
    this.#call('open', [stream.path, stream.flags, stream.mode], opened);
  }

  /**
   * A stream uses whatever a program has put in place of a function of `fs`.
   * @type {(name: string, args: unknown[], done: Done) => void}
   */
  #call(name, args, done) {
    if (current[name] === originals[name]) callBack(name, args, done, this.api, null);
    else current[name](...args, done);
  }

  /** @type {(name: string, args: unknown[], done: Done) => void} */
  #ask(name, args, done) {
    if (!this.#handle) return this.#call(name, [this.stream.fd, ...args], done);
    const method = name === 'fsync' ? 'sync' : name;
    /** @param {any} result */
    const succeed = (result) => done(null, result?.bytesRead ?? result?.bytesWritten);
    return this.#handle[method](...args).then(succeed, done);
  }

  /** @type {(name: string, args: unknown[], done: Done) => void} */
  transfer(name, args, done) {
    this.#busy = true;
    this.#ask(name, args, (error, count) => {
      const late = this.stream.destroyed && name !== 'read' && rules.destroyedFileWriteFails;
      const failure = error ?? (late ? errors.destroyed(name) : null);
      const whenIdle = this.#whenIdle;
      this.#busy = false;
      done(failure, count);
      whenIdle?.(failure);
    });
  }

  /** @type {(cause: unknown, done: Done) => void} */
  close(cause, done) {
    if (this.#busy) {
      this.#whenIdle = (error) => this.close(cause || error, done);
    } else if (!this.stream.fd) {
      done(cause);
    } else if (this.flushes) {
      this.flushes = false;
      this.#ask('fsync', [], (error) => this.close(cause || error, done));
    } else {
      this.#releaseHandle();
      this.#ask('close', [], (error) => done(error || cause));
      this.stream.fd = null;
    }
  }
}

/** @type {WeakMap<object, Source>} */
const sources = new WeakMap();
/** @type {(stream: object) => Source} */
const sourceOf = (stream) => /** @type {Source} */ (sources.get(stream));

/** @type {Record<string, any> & ThisType<any>} */
const fileMembers = {
  open: () => refuse("a file stream's open method"),
  /** @param {Done} done */
  _construct(done) {
    sourceOf(this).open(done);
  },
  /** @type {(cause: unknown, done: Done) => void} */
  _destroy(cause, done) {
    sourceOf(this).close(cause, done);
  },
  get pending() {
    return this.fd === null;
  },
  get autoClose() {
    return lifeOf(this).autoDestroy;
  },
  set autoClose(value) {
    lifeOf(this).autoDestroy = value;
  },
};

/** @type {any} */
const ReadStream = /** @this {any} */ function ReadStream(/** @type {unknown} */ path, /** @type {unknown} */ given) {
  if (!(this instanceof ReadStream)) return Reflect.construct(ReadStream, [path, given]);
  const { flags = 'r', highWaterMark = READ_SIZE, end = Infinity, autoClose = true, ...options } = toOptions(given);
  sources.set(this, new Source(this, 'fs.createReadStream', path, { ...options, flags }));
  if (end !== Infinity) checkInteger(end, 'end', 0);
  if (options.start > end) throw outOfRange('start', `<= "end" (here: ${end})`, options.start);
  Object.assign(this, { end, bytesRead: 0 });
  Readable.call(this, { ...options, highWaterMark, autoDestroy: autoClose });
};

inherit(ReadStream, Readable, {
  /** @param {number} wanted */
  _read(wanted) {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) return void this.push(null);
    const buffer = bufferClass().alloc(size);
    sourceOf(this).transfer('read', [buffer, 0, size, this.pos], (error, count) => {
      if (this.destroyed) return;
      if (error) return lifeOf(this).fail(error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      this.push(count === 0 ? null : count === size ? buffer : bufferClass().from(buffer.subarray(0, count)));
    });
  },
  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') require('../streams/finished.js').finished(this, callback);
    this.destroy();
  },
});

/** @type {any} */
const WriteStream = /** @this {any} */ function WriteStream(/** @type {unknown} */ path, /** @type {unknown} */ given) {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [path, given]);
  const { flags = 'w', autoClose = true, ...options } = toOptions(given);
  const stream = /** @type {any} */ (this);
  checkType(options.flush ?? false, 'boolean', 'options.flush');
  sources.set(stream, new Source(stream, 'fs.createWriteStream', path, { ...options, flags }));
  stream.bytesWritten = 0;
  Writable.call(stream, { ...options, decodeStrings: true, autoDestroy: autoClose });
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
};

/** @type {(stream: any, name: string, args: unknown[], size: number, done: Done) => void} */
function writeOut(stream, name, args, size, done) {
  sourceOf(stream).transfer(name, [...args, stream.pos], (error, count) => {
    if (!error) stream.bytesWritten += count;
    done(error);
  });
  if (stream.pos !== undefined) stream.pos += size;
}

inherit(WriteStream, Writable, {
  /** @type {(chunk: Uint8Array, encoding: string, done: Done) => void} */
  _write(chunk, _encoding, done) {
    writeOut(this, 'write', [chunk, 0, chunk.length], chunk.length, done);
  },
  /** @type {(writes: { chunk: Uint8Array }[], done: Done) => void} */
  _writev(writes, done) {
    const chunks = writes.map(({ chunk }) => chunk);
    const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    writeOut(this, 'writev', [chunks], size, done);
  },
  /** @param {() => void} [callback] */
  close(callback) {
    if (callback && this.closed) return tick(callback, callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },
  destroySoon: Writable.prototype.end,
});

for (const { prototype } of [ReadStream, WriteStream]) addMembers(prototype, fileMembers);

module.exports = { ReadStream, WriteStream };
