// `http.IncomingMessage`, and how a connection fills one.
'use strict';

const { Readable, finished } = require('../builtins/stream.js');
const loop = require('../loop.js');
const { callable, refusePrinting } = require('../net/shared.js');
const { refuseMembers } = require('../../language/unmodelled.js');
const { fold, group } = require('./fields.js');

/** Messages whose body nobody wants. @type {WeakSet<object>} */
const discarded = new WeakSet();

class IncomingMessage extends Readable {
  /** @param {any} socket */
  constructor(socket) {
    super(socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
    this.socket = socket;
    /** @type {number | null} */
    this.httpVersionMajor = null;
    /** @type {number | null} */
    this.httpVersionMinor = null;
    /** @type {string | null} */
    this.httpVersion = null;
    this.complete = false;
    /** @type {string[]} */
    this.rawHeaders = [];
    /** @type {string[]} */
    this.rawTrailers = [];
    /** @type {Record<string, any>} */
    this.headers = {};
    /** @type {Record<string, any>} */
    this.trailers = {};
    this.joinDuplicateHeaders = false;
    this.aborted = false;
    /** @type {boolean | null} */
    this.upgrade = null;
    this.url = '';
    /** @type {string | null} */
    this.method = null;
    /** @type {number | null} */
    this.statusCode = null;
    /** @type {string | null} */
    this.statusMessage = null;
    this.client = socket;
  }

  get connection() {
    return this.socket;
  }

  set connection(socket) {
    this.socket = socket;
  }

  get headersDistinct() {
    return group(this.rawHeaders);
  }

  get trailersDistinct() {
    return group(this.rawTrailers);
  }

  /** @type {(milliseconds: number, callback?: () => void) => this} */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(milliseconds);
    return this;
  }

  _read() {
    if (this.socket?.readable) this.socket.resume();
  }

  /** @type {(error: Error | null, done: (error?: Error | null) => void) => void} */
  _destroy(error, done) {
    /** An error is only emitted if someone listens for it. @param {Error | null} cause */
    const report = (cause) => loop.tick('http', () => done(this.listenerCount('error') > 0 ? cause : null));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (this.aborted && this.socket && !this.socket.destroyed) {
      const stopWatching = finished(this.socket.destroy(error), (/** @type {any} */ cause) => {
        stopWatching();
        report(cause && cause.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? cause : error);
      });
    } else if (rules.incomingEndsEarly && !error && !this.aborted) done();
    else report(error);
  }
}

refusePrinting(IncomingMessage, 'http.IncomingMessage');
refuseMembers(IncomingMessage, 'message', 'signal _addHeaderLine _addHeaderLines _consuming _dump _dumped');

/** @type {(message: IncomingMessage, head: import('./parser.js').Head, joinsAll?: boolean, most?: any) => void} */
function acceptHead(message, head, joinsAll = false, most = null) {
  message.httpVersionMajor = 1;
  message.httpVersionMinor = head.minor;
  message.httpVersion = `1.${head.minor}`;
  message.joinDuplicateHeaders = joinsAll;
  message.rawHeaders = head.fields;
  message.headers = fold(most > 0 ? head.fields.slice(0, 2 * most) : head.fields, joinsAll);
  message.upgrade = head.upgrade;
  if (head.method) Object.assign(message, { method: head.method, url: head.url });
  else Object.assign(message, { statusCode: head.status, statusMessage: head.reason });
}

/** @type {(message: IncomingMessage, socket: any, bytes: Uint8Array) => void} */
function acceptBody(message, socket, bytes) {
  if (!discarded.has(message) && !message.push(bytes)) socket.pause();
}

/** @type {(message: IncomingMessage, socket: any, trailers: string[]) => void} */
function acceptEnd(message, socket, trailers) {
  message.complete = true;
  message.rawTrailers = trailers;
  message.trailers = fold(trailers, message.joinDuplicateHeaders);
  message.push(null);
  if (socket.readable) socket.resume();
}

/**
 * Lets a message run to its end unread.
 * @param {IncomingMessage} message
 */
function discard(message) {
  if (discarded.has(message)) return;
  discarded.add(message);
  message.removeAllListeners('data');
  if (rules.incomingEndsEarly && message.complete && !message.destroyed && message.readableLength === 0)
    message.read(0);
  else message.resume();
}

module.exports = { IncomingMessage: callable(IncomingMessage), acceptBody, acceptEnd, acceptHead, discard };
