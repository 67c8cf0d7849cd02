// `http.OutgoingMessage`: the headers and the writable side that requests and responses share.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
/** @type {any} */
const Stream = require('../builtins/stream.js');
const { checkType, codedError, invalidArgType } = require('../../web/errors.js');
const loop = require('../loop.js');
const { callable, refusePrinting } = require('../net/shared.js');
const { refuse, refuseMembers } = require('../../language/unmodelled.js');
const { readFields, validateHeaderName, validateHeaderValue, writeFields } = require('./fields.js');
const { Outbox, writeAfterDestroy } = require('./outbox.js');

const OUTBOX = Symbol('outbox');
/** The headers set so far, by lower-case name. */
const FIELDS = Symbol('fields');
/** The method by which a subclass fixes the head when the body begins. */
const FIX_HEAD = Symbol('fixHead');

/** @typedef {import('./outbox.js').Done} Done */

const writeAfterEnd = () => codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');

class OutgoingMessage extends Stream {
  writable = true;
  destroyed = false;
  finished = false;
  shouldKeepAlive = true;
  sendDate = false;
  strictContentLength = false;
  /** @type {any} */
  socket = null;
  /** @type {Error | null | undefined} */
  errored = null;
  [OUTBOX] = new Outbox();
  /** @type {Map<string, import('./fields.js').Field>} */
  [FIELDS] = new Map();
  #finishEmitted = false;

  get connection() {
    return this.socket;
  }

  set connection(_) {
    refuse('setting message.connection');
  }

  get headersSent() {
    return this[OUTBOX].head !== null;
  }

  // Middleware that wraps `write` and `end` relies on these private members.
  get _header() {
    return this[OUTBOX].head;
  }

  get _headerSent() {
    return this[OUTBOX].headSent;
  }

  get _hasBody() {
    return this[OUTBOX].hasBody;
  }

  _implicitHeader() {
    this[FIX_HEAD]();
  }

  get chunkedEncoding() {
    return this[OUTBOX].chunked;
  }

  get closed() {
    return this[OUTBOX].closed;
  }

  get writableEnded() {
    return this.finished;
  }

  get writableFinished() {
    return rules.outgoingFinishesWithEvent ? this.#finishEmitted : this.finished && this.writableLength === 0;
  }

  get writableLength() {
    return this[OUTBOX].waitingBytes + (this.socket?.writableLength ?? 0);
  }

  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? Stream.getDefaultHighWaterMark(false);
  }

  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this[OUTBOX].needsDrain;
  }

  get writableObjectMode() {
    return false;
  }

  get writableCorked() {
    return this[OUTBOX].corks;
  }

  /** @type {(name: string, value: any) => this} */
  setHeader(name, value) {
    checkHeadOpen(this, 'set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[FIELDS].set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @param {any} headers */
  setHeaders(headers) {
    checkHeadOpen(this, 'set');
    if (typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw invalidArgType('headers', 'an instance of Headers or Map', headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader('set-cookie', cookies.flat()) : this;
  }

  /** @type {(name: string, value: any) => this} */
  appendHeader(name, value) {
    checkHeadOpen(this, 'append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = this[FIELDS].get(name.toLowerCase());
    return field ? this.setHeader(field[0], [field[1], value].flat()) : this.setHeader(name, value);
  }

  /** @param {string} name */
  getHeader(name) {
    checkType(name, 'string', 'name');
    return this[FIELDS].get(name.toLowerCase())?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    return this.getHeader(name) !== undefined;
  }

  getHeaderNames() {
    return [...this[FIELDS].keys()];
  }

  getRawHeaderNames() {
    return [...this[FIELDS].values()].map(([name]) => name);
  }

  getHeaders() {
    const headers = Object.create(null);
    for (const [name, field] of this[FIELDS]) headers[name] = field[1];
    return headers;
  }

  /** @param {string} name */
  removeHeader(name) {
    checkType(name, 'string', 'name');
    checkHeadOpen(this, 'remove');
    this[FIELDS].delete(name.toLowerCase());
    this[OUTBOX].removed.add(name.toLowerCase());
  }

  /** @param {unknown} trailers */
  addTrailers(trailers) {
    this[OUTBOX].trailers = writeFields(readFields(trailers));
  }

  flushHeaders() {
    if (!this.headersSent) this[FIX_HEAD]();
    this[OUTBOX].send('');
  }

  [FIX_HEAD]() {
    throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The _implicitHeader() method is not implemented');
  }

  cork() {
    this[OUTBOX].cork();
  }

  uncork() {
    this[OUTBOX].uncork();
    if (rules.corkMergesChunks && this.writableLength === 0) passOnDrain(this);
  }

  /** @type {(milliseconds: number, callback?: () => void) => this} */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    withSocket(this, (socket) => socket.setTimeout(milliseconds));
    return this;
  }

  /** @type {(chunk: any, encoding?: any, callback?: any) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const hasRoom = this.#writeBody(chunk, encoding, typeof callback === 'function' ? callback : undefined, false);
    if (!hasRoom) this[OUTBOX].needsDrain = true;
    return hasRoom;
  }

  /** @type {(chunk: any, encoding: string | undefined, done: Done | undefined, isWhole: boolean) => boolean} */
  #writeBody(chunk, encoding, done, isWhole) {
    if (chunk === null) throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
    if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) {
      throw invalidArgType('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk);
    }
    if (this.strictContentLength) refuse('strictContentLength');
    if (this.finished || this.destroyed) return this.#rejectWrite(done);
    const outbox = this[OUTBOX];
    if (!this.headersSent) {
      if (isWhole) outbox.length = Buffer.byteLength(chunk, encoding);
      this[FIX_HEAD]();
    }
    if (!outbox.hasBody) {
      loop.tick('http', () => done?.(), done);
      return true;
    }
    // The writes of one callback leave together, from a tick.
    const { socket } = this;
    if (socket && !socket.writableCorked) {
      const corked = rules.callbackMergesChunks ? this : socket;
      corked.cork();
      loop.tick('http', () => corked.writableCorked && corked.uncork());
    }
    return outbox.sendBody(chunk, encoding, done);
  }

  /** @param {Done | undefined} done */
  #rejectWrite(done) {
    const error = this.finished ? writeAfterEnd() : writeAfterDestroy();
    const report = () => {
      done?.(error);
      if (!this.destroyed) this.emit('error', error);
    };
    loop.tick('http', report, done);
    return false;
  }

  /** @type {(chunk?: any, encoding?: any, callback?: any) => this} */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [undefined, undefined, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (typeof callback !== 'function') callback = undefined;
    if (this.finished) return this.#endAgain(chunk, callback);
    const outbox = this[OUTBOX];
    this.socket?.cork();
    if (chunk) this.#writeBody(chunk, encoding, undefined, true);
    else if (!this.headersSent) {
      outbox.length = 0;
      this[FIX_HEAD]();
    }
    if (callback && rules.outgoingFinishesWithEvent) this.prependOnceListener('finish', () => callback(null));
    else if (callback) this.once('finish', callback);
    this.#sendEnd();
    while (this.socket?.writableCorked) this.socket.uncork();
    this.finished = true;
    if (outbox.socket && outbox.waitingBytes === 0) this.emit('prefinish');
    return this;
  }

  #sendEnd() {
    const outbox = this[OUTBOX];
    /** @type {Done} */
    const finish = (error) => {
      if (outbox.failed || (error && rules.outgoingFinishesWithEvent)) return;
      this.#finishEmitted = true;
      this.emit('finish');
    };
    if (!this.headersSent) return;
    outbox.sendGathered();
    if (outbox.chunked) outbox.send(`0\r\n${outbox.trailers}\r\n`, 'latin1', finish);
    else if (!outbox.headSent || this.writableLength > 0) outbox.send('', 'latin1', finish);
    else loop.tick('http', finish);
  }

  /** @type {(chunk: unknown, callback?: Done) => this} */
  #endAgain(chunk, callback) {
    if (chunk) {
      if (!this.destroyed) this.#rejectWrite(callback);
    } else if (callback && !this.writableFinished) this.once('finish', callback);
    else callback?.(codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error;
    withSocket(this, (socket) => socket.destroy(error));
    return this;
  }

  /** @param {Error} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  }

  /** @returns {any} */
  pipe() {
    this.emit('error', codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  }
}

refusePrinting(OutgoingMessage, 'http.OutgoingMessage');
refuseMembers(OutgoingMessage, 'message', [
  'outputData',
  'outputSize',
  'parser',
  'useChunkedEncodingByDefault',
  '_contentLength',
  '_headerNames',
  '_headers',
  '_last',
  '_renderHeaders',
  '_send',
  '_storeHeader',
  '_writeRaw',
]);

/** @param {OutgoingMessage} message */
const outboxOf = (message) => message[OUTBOX];
/** @param {OutgoingMessage} message */
const fieldsOf = (message) => message[FIELDS];

/** @type {(message: OutgoingMessage, verb: string) => void} */
function checkHeadOpen(message, verb) {
  if (!message.headersSent) return;
  throw codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
}

/** @type {(message: OutgoingMessage, use: (socket: any) => void) => void} */
function withSocket(message, use) {
  if (message.socket) use(message.socket);
  else message.once('socket', use);
}

/**
 * Gives a message its turn on a socket, and sends what it has written so far.
 * @type {(message: OutgoingMessage, socket: any) => void}
 */
function assignSocket(message, socket) {
  const outbox = message[OUTBOX];
  message.socket = outbox.socket = socket;
  message.emit('socket', socket);
  if (!socket.writable) return;
  outbox.flush();
  if (message.finished) message.emit('prefinish');
  else if (message.writableLength === 0) passOnDrain(message);
}

/** @param {OutgoingMessage} message */
function passOnDrain(message) {
  if (message.finished || !message[OUTBOX].needsDrain) return;
  message[OUTBOX].needsDrain = false;
  message.emit('drain');
}

/** @param {OutgoingMessage} message */
function emitClose(message) {
  if (message.closed) return;
  message.destroyed = message[OUTBOX].closed = true;
  message.emit('close');
}

module.exports = {
  FIX_HEAD,
  OutgoingMessage: callable(OutgoingMessage, OutgoingMessage),
  assignSocket,
  checkHeadOpen,
  emitClose,
  fieldsOf,
  outboxOf,
  passOnDrain,
  withSocket,
};
