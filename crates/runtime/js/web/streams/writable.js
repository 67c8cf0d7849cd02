// `WritableStream`, its writer and its controller.
'use strict';

const { checkType, invalidArgType } = require('../errors.js');
const { expose, needPermit, permit } = require('../interface.js');
const { Backlog, invalidState, printAs, promised, rangeError } = require('./common.js');
const { Drain, WriteLock } = require('./drain.js');
const { drains } = require('./slots.js');

/** @typedef {InstanceType<typeof Drain>} AnyDrain */

/** @param {string} message */
const refusal = (message) => Promise.reject(invalidState(message));
const UNBOUND = 'Writer is not bound to a WritableStream';

/** The public stream around a drain. @type {(drain: AnyDrain) => WritableStream} */
function streamOf(drain) {
  const stream = Object.create(WritableStream.prototype);
  drains.set(stream, drain);
  return stream;
}

class WritableStream {
  /**
   * @param {any} [sink]
   * @param {any} [strategy]
   */
  constructor(sink = {}, strategy = {}) {
    if (Object(sink) !== sink) throw invalidArgType('sink', 'of type object', sink);
    if (sink.type !== undefined) throw rangeError('type', sink.type);
    const drain = new Drain(new Backlog(strategy, 1));
    const controller = new WritableStreamDefaultController(permit, drain);
    const { start } = sink;
    if (start !== undefined) checkType(start, 'function', 'sink.start');
    const write = promised(sink, 'write', 'sink');
    drains.set(this, drain);
    drain.begin({
      start: () => start?.call(sink, controller),
      write: write && ((chunk) => write(chunk, controller)),
      close: promised(sink, 'close', 'sink'),
      abort: promised(sink, 'abort', 'sink'),
    });
  }

  get locked() {
    return drains.of(this).lock !== undefined;
  }

  abort(reason = undefined) {
    return this.locked ? refusal('WritableStream is locked') : drains.of(this).abort(reason);
  }

  close() {
    if (this.locked) return refusal('WritableStream is locked');
    return drains.of(this).closing ? refusal('Failure closing WritableStream') : drains.of(this).close();
  }

  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }
}

class WritableStreamDefaultWriter {
  #lock;

  /** @param {any} stream */
  constructor(stream) {
    const drain = drains.get(stream);
    if (!drain) throw invalidArgType('stream', 'an instance of WritableStream', stream);
    this.#lock = new WriteLock(drain);
  }

  get closed() {
    return this.#lock.closed.promise;
  }

  get desiredSize() {
    if (!this.#lock.drain) throw invalidState(UNBOUND);
    return this.#lock.drain.desiredSize;
  }

  get ready() {
    return this.#lock.ready.promise;
  }

  abort(reason = undefined) {
    return this.#lock.drain?.abort(reason) ?? refusal(UNBOUND);
  }

  close() {
    const { drain } = this.#lock;
    return drain?.closing ? refusal('Failure to close WritableStream') : (drain?.close() ?? refusal(UNBOUND));
  }

  releaseLock() {
    this.#lock.release();
  }

  write(chunk = undefined) {
    return this.#lock.drain?.write(chunk) ?? refusal(UNBOUND);
  }
}

class WritableStreamDefaultController {
  #drain;

  /**
   * @param {unknown} key
   * @param {AnyDrain} drain
   */
  constructor(key, drain) {
    needPermit(key);
    this.#drain = drain;
  }

  get signal() {
    return this.#drain.signal;
  }

  error(reason = undefined) {
    this.#drain.fail(reason);
  }
}

const classes = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter };
expose(...Object.values(classes));
printAs(WritableStream, (stream) => ({ locked: stream.locked, state: drains.of(stream).state }));
for (const Class of [WritableStreamDefaultController, WritableStreamDefaultWriter]) {
  printAs(/** @type {Function} */ (Class), () => binding('host').refuse(`printing a ${Class.name}`));
}

module.exports = { ...classes, streamOf };
