// `ReadableStream`, its readers and its controllers.
'use strict';

const { checkInteger, checkSignal, checkType, invalidArgType, invalidArgValue, outOfRange } = require('../errors.js');
const { Slots, asStandardStream, expose, needPermit, permit } = require('../interface.js');
const { Backlog, Deferred, checkDictionary, ignore, invalidState, printAs, promised, when } = require('./common.js');
const { ByteSupply } = require('./byte-supply.js');
const { drains, supplies } = require('./slots.js');
const { ReadLock, Supply, readInto } = require('./supply.js');

/** @typedef {InstanceType<typeof Supply>} AnySupply */
/** @typedef {InstanceType<typeof ByteSupply>} Bytes */

/** @type {InstanceType<typeof Slots<InstanceType<typeof ReadLock>>>} */
const locks = new Slots('ReadableStreamDefaultReader');

const detached = () => Promise.reject(invalidState('The reader is not attached to a stream'));

/** @type {(value: unknown, name: string) => void} */
function checkView(value, name) {
  if (!ArrayBuffer.isView(value)) throw invalidArgType(name, 'an instance of Buffer, TypedArray, or DataView', value);
}

/** The public stream around a supply. @type {(supply: AnySupply) => ReadableStream} */
function streamOf(supply) {
  const stream = Object.create(ReadableStream.prototype);
  supplies.set(stream, supply);
  return stream;
}

/** @type {(stream: any, name: string) => AnySupply} */
function supplyOf(stream, name) {
  const supply = supplies.get(stream?.[asStandardStream]?.() ?? stream);
  if (!supply) throw invalidArgType(name, 'an instance of ReadableStream', stream);
  return supply;
}

/** @type {(supply: AnySupply, destination: any, name: string, options: any) => Promise<void>} */
function startPipe(supply, destination, name, options) {
  const drain = drains.get(destination);
  if (!drain) throw invalidArgType(name, 'an instance of WritableStream', destination);
  checkDictionary(options, 'options');
  checkSignal(options?.signal, 'options.signal');
  if (supply.lock) throw invalidState('The ReadableStream is locked');
  if (drain.lock) throw invalidState('The WritableStream is locked');
  return new (require('./pipe.js').Pipe)(supply, drain, { ...options }).outcome.promise;
}

class ReadableStream {
  /**
   * @param {any} [source]
   * @param {any} [strategy]
   */
  constructor(source = {}, strategy = {}) {
    if (Object(source) !== source) throw invalidArgType('source', 'of type object', source);
    const isBytes = `${source.type}` === 'bytes';
    if (source.type !== undefined && !isBytes) throw invalidArgValue('source.type', source.type);
    const supply = isBytes ? new ByteSupply(new Backlog(strategy, 0)) : new Supply(new Backlog(strategy, 1));
    const controller = new (isBytes ? ReadableByteStreamController : ReadableStreamDefaultController)(permit, supply);
    if (supply instanceof ByteSupply) supply.chunkSize = source.autoAllocateChunkSize;
    const { start } = source;
    if (start !== undefined) checkType(start, 'function', 'source.start');
    const pull = promised(source, 'pull', 'source');
    supplies.set(this, supply);
    supply.begin({
      start: () => start?.call(source, controller),
      pull: pull && (() => pull(controller)),
      cancel: promised(source, 'cancel', 'source'),
    });
  }

  /** @param {unknown} iterable */
  static from(iterable) {
    const supply = new Supply(new Backlog(undefined, 0));
    return streamOf(supply.begin(require('./iteration.js').sourceFrom(iterable, supply)));
  }

  /** @param {any} value */
  static [Symbol.hasInstance](value) {
    const isBody = this === ReadableStream && value?.[asStandardStream] !== undefined;
    return isBody || Function.prototype[Symbol.hasInstance].call(this, value);
  }

  get locked() {
    return supplies.of(this).lock !== undefined;
  }

  cancel(reason = undefined) {
    return this.locked ? Promise.reject(invalidState('ReadableStream is locked')) : supplies.of(this).cancel(reason);
  }

  /** @param {{ mode?: string }} [options] */
  getReader(options = {}) {
    checkDictionary(options, 'options');
    if (options?.mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${options.mode}` !== 'byob') throw invalidArgValue('options.mode', options.mode);
    return new ReadableStreamBYOBReader(this);
  }

  /** @type {(transform: any, options?: unknown) => ReadableStream} */
  pipeThrough(transform, options = {}) {
    const readable = transform?.readable;
    supplyOf(readable, 'transform.readable');
    when(startPipe(supplies.of(this), transform.writable, 'transform.writable', options), undefined, ignore);
    return readable;
  }

  /** @type {(destination: unknown, options?: unknown) => Promise<void>} */
  pipeTo(destination, options = {}) {
    try {
      return startPipe(supplies.of(this), destination, 'transform.writable', options);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  tee() {
    const trunk = supplies.of(this);
    const isBytes = trunk instanceof ByteSupply;
    const branches = [0, 1].map(() => (isBytes ? new ByteSupply(new Backlog({}, 0)) : new Supply(new Backlog({}, 1))));
    require('./tee.js').tee(trunk, branches, (chunk) => (isBytes ? chunk.slice() : chunk));
    return branches.map(streamOf);
  }

  /** @param {{ preventCancel?: boolean }} [options] */
  values(options = {}) {
    return require('./iteration.js').iterate(supplies.of(this), Boolean(options?.preventCancel));
  }
}
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  writable: true,
  configurable: true,
});
if (!rules.readableStreamHasFrom) Reflect.deleteProperty(ReadableStream, 'from');

class ReadableStreamDefaultReader {
  /** @param {unknown} stream */
  constructor(stream) {
    locks.set(this, new ReadLock(supplyOf(stream, 'stream')));
  }

  read() {
    const { supply } = locks.of(this);
    if (!supply) return detached();
    const result = new Deferred();
    supply.read(readInto(result));
    return result.promise;
  }
}

class ReadableStreamBYOBReader {
  /** @param {unknown} stream */
  constructor(stream) {
    const supply = supplyOf(stream, 'stream');
    if (!supply.lock && !(supply instanceof ByteSupply))
      throw invalidArgValue('stream', stream, 'must be a byte stream');
    locks.set(this, new ReadLock(supply));
  }

  /** @type {(view: any, options?: { min?: number }) => Promise<unknown>} */
  read(view, options = {}) {
    const result = new Deferred();
    try {
      const supply = /** @type {Bytes | undefined} */ (locks.of(this).supply);
      checkView(view, 'view');
      if (view.byteLength === 0) throw invalidState('View or Viewed ArrayBuffer is zero-length or detached');
      const min = options?.min ?? 1;
      checkInteger(min, 'options.min', 1);
      if (min > (view.length ?? view.byteLength)) throw outOfRange('options.min', '<= view.length', min);
      if (!supply) return detached();
      supply.readInto(view, min, readInto(result));
    } catch (error) {
      result.reject(error);
    }
    return result.promise;
  }
}

const readerMembers = {
  releaseLock() {
    locks.of(this).release();
  },
  get closed() {
    return locks.of(this).closed.promise;
  },
  cancel(reason = undefined) {
    return locks.of(this).supply?.cancel(reason) ?? detached();
  },
};
for (const Reader of [ReadableStreamDefaultReader, ReadableStreamBYOBReader]) {
  Object.defineProperties(Reader.prototype, Object.getOwnPropertyDescriptors(readerMembers));
}

class ReadableStreamDefaultController {
  #supply;

  /**
   * @param {unknown} key
   * @param {AnySupply} supply
   */
  constructor(key, supply) {
    needPermit(key);
    this.#supply = supply;
  }

  get desiredSize() {
    return this.#supply.desiredSize;
  }

  close() {
    if (!this.#supply.isOpen) throw invalidState('Controller is already closed');
    this.#supply.end();
  }

  enqueue(chunk = undefined) {
    if (!this.#supply.isOpen) throw invalidState('Controller is already closed');
    this.#supply.push(chunk);
  }

  error(reason = undefined) {
    this.#supply.fail(reason);
  }
}

class ReadableByteStreamController {
  #supply;

  /**
   * @param {unknown} key
   * @param {any} supply
   */
  constructor(key, supply) {
    needPermit(key);
    this.#supply = /** @type {Bytes} */ (supply);
  }

  get byobRequest() {
    return this.#supply.target ? new ReadableStreamBYOBRequest(permit, this.#supply) : null;
  }

  get desiredSize() {
    return this.#supply.desiredSize;
  }

  close() {
    this.#checkIsOpen();
    this.#supply.end();
  }

  /** @param {ArrayBufferView} chunk */
  enqueue(chunk) {
    checkView(chunk, 'buffer');
    if (chunk.byteLength === 0) throw invalidState('chunk ArrayBuffer is zero-length or detached');
    this.#checkIsOpen();
    this.#supply.push(chunk);
  }

  error(reason = undefined) {
    this.#supply.fail(reason);
  }

  #checkIsOpen() {
    const { isOpen, state } = this.#supply;
    if (!isOpen) throw invalidState(`${state === 'readable' ? 'Controller' : 'ReadableStream'} is already closed`);
  }
}

class ReadableStreamBYOBRequest {
  #supply;
  #target;
  #filled;

  /**
   * @param {unknown} key
   * @param {Bytes} supply
   */
  constructor(key, supply) {
    needPermit(key);
    this.#supply = supply;
    this.#target = /** @type {import('./byte-supply.js').Target} */ (supply.target);
    this.#filled = this.#target.filled;
  }

  get view() {
    const target = this.#target;
    const isCurrent = this.#supply.target === target && target.filled === this.#filled;
    return isCurrent ? target.bytes.subarray(target.filled) : null;
  }

  /** @param {number} count */
  respond(count) {
    if (!this.view) throw invalidState('This BYOB request has been invalidated');
    this.#supply.respond(count);
  }

  /** @param {ArrayBufferView} view */
  respondWithNewView(view) {
    checkView(view, 'view');
    this.respond(view.byteLength);
  }
}

const classes = {
  ReadableByteStreamController,
  ReadableStream,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
};
expose(...Object.values(classes));
printAs(ReadableStream, (stream) => {
  const supply = supplies.of(stream);
  return { locked: stream.locked, state: supply.state, supportsBYOB: supply instanceof ByteSupply };
});
printAs(ReadableStreamDefaultController, () => ({}));
printAs(ReadableByteStreamController, () => ({}));
for (const Reader of [ReadableStreamDefaultReader, ReadableStreamBYOBReader]) {
  printAs(Reader, () => binding('host').refuse(`printing a ${Reader.name}`));
}

module.exports = { ...classes, streamOf, supplyOf };
