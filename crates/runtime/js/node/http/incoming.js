// `http.IncomingMessage`, and how a connection fills one.
'use strict';

const { Readable } = require('../builtins/stream.js');
const loop = require('../loop.js');
const { callable, refusePrinting } = require('../net/shared.js');
const { refuseMembers } = require('../../language/unmodelled.js');
const { fold, group } = require('./fields.js');
const { hangUp } = require('./hang-up.js');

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
    const wasReceived = this.complete && this.readableEnded;
    runInTurn(wasReceived ? AFTER_RECEIVING : AFTER_GIVING_UP, this, error, done);
  }
}

/**
 * One stage of closing a message. It passes on the error that the message is to end with.
 * @typedef {(message: IncomingMessage, error: Error | null, next: (error: Error | null) => void) => void} Stage
 */

/** @type {Stage} */
function announceAbort(message, error, next) {
  message.aborted = true;
  message.emit('aborted');
  next(error);
}

/** HTTP/1 cannot skip the rest of a message, so its connection goes with it. @type {Stage} */
function dropConnection({ socket }, error, next) {
  if (socket?.destroyed === false) hangUp(socket, error, next);
  else next(error);
}

/** @type {Stage} */
function waitForTick(message, error, next) {
  const isClean = !error && !message.aborted;
  if (isClean && rules.incomingEndsEarly) next(error);
  else loop.tick('http', () => next(error));
}

/** Unlike other streams, a message does not crash the process with an error that nobody listens for. @type {Stage} */
function dropUnheardError(message, error, next) {
  next(message.listenerCount('error') > 0 ? error : null);
}

const AFTER_RECEIVING = [waitForTick, dropUnheardError];
const AFTER_GIVING_UP = [announceAbort, dropConnection, ...AFTER_RECEIVING];

/** @type {(stages: Stage[], ...rest: Parameters<Stage>) => void} */
function runInTurn([stage, ...later], message, error, done) {
  if (stage) stage(message, error, (passedOn) => runInTurn(later, message, passedOn, done));
  else done(error);
}

refusePrinting(IncomingMessage, 'http.IncomingMessage');
refuseMembers(IncomingMessage, 'message', [
  'signal',
  '_addHeaderLine',
  '_addHeaderLines',
  '_consuming',
  '_dump',
  '_dumped',
]);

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
