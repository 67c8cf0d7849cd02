// `http.Server`.
'use strict';

const { checkInteger, checkObject, outOfRange } = require('../../web/errors.js');
const loop = require('../loop.js');
const net = require('../net/server.js');
const { callable, refuseOptions } = require('../net/shared.js');
const { clearTimeout, setOwnTimeout } = require('../timeouts.js');

const CHECKING_MS = 30_000;
const UNMODELLED_OPTIONS = [
  'httpValidation',
  'insecureHTTPParser',
  'optimizeEmptyRequests',
  'rejectNonStandardBodyWrites',
  'shouldUpgradeCallback',
  'uniqueHeaders',
];

/** @type {(options: Record<string, any>, name: string, fallback: number) => number} */
function readCount(options, name, fallback) {
  if (options[name] === undefined) return fallback;
  checkInteger(options[name], name, 0);
  return options[name];
}

class Server extends net.Server {
  [net.API] = 'http.createServer';
  timeout = 0;
  maxHeadersCount = null;
  maxRequestsPerSocket = 0;
  httpAllowHalfOpen = false;

  /** @type {Set<import('./connection.js').Served>} */
  #connections = new Set();
  #listeningSince = 0;
  /** @type {{ due: number, timer?: any }} */
  #check = { due: Infinity };

  /**
   * @param {any} [options]
   * @param {any} [onRequest]
   */
  constructor(options, onRequest) {
    if (typeof options === 'function') [options, onRequest] = [{}, options];
    options ??= {};
    checkObject(options, 'options');
    refuseOptions(options, 'http.Server', UNMODELLED_OPTIONS);
    super({ allowHalfOpen: true, noDelay: options.noDelay ?? true, highWaterMark: options.highWaterMark });
    this.maxHeaderSize = options.maxHeaderSize;
    this.requestTimeout = readCount(options, 'requestTimeout', 300_000);
    this.headersTimeout = readCount(options, 'headersTimeout', Math.min(60_000, this.requestTimeout));
    if (this.requestTimeout > 0 && this.headersTimeout > this.requestTimeout) {
      throw outOfRange('headersTimeout', '<= requestTimeout', this.headersTimeout);
    }
    this.keepAliveTimeout = readCount(options, 'keepAliveTimeout', 5000);
    this.keepAliveTimeoutBuffer = readCount(options, 'keepAliveTimeoutBuffer', rules.keepAliveMarginMs);
    this.connectionsCheckingInterval = readCount(options, 'connectionsCheckingInterval', CHECKING_MS);
    this.requireHostHeader = options.requireHostHeader ?? rules.requiresHostHeader;
    this.joinDuplicateHeaders = options.joinDuplicateHeaders;
    if (onRequest) this.on('request', onRequest);
    this.on('connection', (/** @type {unknown} */ socket) => this.#serve(socket, options));
    this.on('listening', () => (this.#listeningSince = this.#now()));
  }

  /** @type {(socket: unknown, options: Record<string, any>) => void} */
  #serve(socket, options) {
    const { Connection } = require('./connection.js');
    const host = {
      Request: options.IncomingMessage ?? require('./incoming.js').IncomingMessage,
      Response: options.ServerResponse ?? require('./response.js').ServerResponse,
      connections: this.#connections,
      now: () => this.#now(),
      reviewDeadlines: () => this.#reviewDeadlines(),
    };
    new Connection(this, host, socket);
  }

  /** Whole seconds are enough at the usual interval, and keep the run from depending on the clock. */
  #now() {
    return this.connectionsCheckingInterval < CHECKING_MS ? loop.nowMillis() : binding('network').wholeSeconds() * 1000;
  }

  /**
   * Node looks for overdue requests on an endless interval. Only the first beat that could find one is set here, so
   * that an idle server comes to rest.
   */
  #reviewDeadlines() {
    let deadline = Infinity;
    if (this.listening) for (const connection of this.#connections) deadline = Math.min(deadline, connection.deadline);
    const beat = this.connectionsCheckingInterval || 1;
    const due = this.#listeningSince + (Math.floor((deadline - this.#listeningSince) / beat) + 1) * beat;
    if (due === this.#check.due) return;
    clearTimeout(this.#check.timer);
    this.#check = { due };
    if (due === Infinity) return;
    const expire = () => {
      for (const connection of [...this.#connections]) if (connection.deadline < due) connection.expire();
      this.#reviewDeadlines();
    };
    this.#check.timer = setOwnTimeout('server.requestTimeout', expire, Math.max(due - this.#now(), 1));
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    if (rules.closeEndsIdleConnections) this.closeIdleConnections();
    super.close(callback);
    this.#reviewDeadlines();
    return this;
  }

  /** @type {(error: Error, event: string, subject: any, response?: any) => void} */
  [net.REJECTED](error, event, subject, response) {
    if (event !== 'request') return Reflect.get(net.Server.prototype, net.REJECTED).call(this, error, event, subject);
    if (response.headersSent || response.writableEnded) return void response.destroy();
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    response.statusCode = 500;
    response.end('Internal Server Error');
  }

  closeAllConnections() {
    for (const { socket } of this.#connections) socket.destroy();
  }

  closeIdleConnections() {
    for (const { idle, socket } of this.#connections) if (idle) socket.destroy();
  }

  /** @type {(milliseconds: number, callback?: () => void) => this} */
  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    return callback ? this.on('timeout', callback) : this;
  }
}

module.exports = { Server: callable(Server) };
