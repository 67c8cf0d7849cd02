// One connection of an HTTP server: it reads requests, and gives their responses the socket in turn.
'use strict';

const { codedError } = require('../../web/errors.js');
const context = require('../context.js');
const loop = require('../loop.js');
const { connectionReset } = require('../net/address.js');
const { WIRING } = require('../net/socket.js');
const { lists } = require('./fields.js');
const { acceptBody, acceptEnd, acceptHead, discard } = require('./incoming.js');
const { outboxOf, emitClose, passOnDrain } = require('./outgoing.js');
const { MessageParser } = require('./parser.js');
const { STATUS_CODES } = require('./vocabulary.js');

const REQUEST_MICROS = 120;
/** @type {Record<string, number>} */
const STATUS_FOR_ERROR = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 };

/**
 * @typedef {object} Host What a connection needs of its server, beyond the server's public face.
 * @property {any} Request
 * @property {any} Response
 * @property {Set<Connection>} connections
 * @property {() => number} now
 * @property {() => void} reviewDeadlines
 */

function forbidEncoding() {
  const message = 'Changing the socket encoding is not allowed per RFC7230 Section 3.';
  throw codedError(Error, 'ERR_HTTP_SOCKET_ENCODING', message);
}

/** Only a socket's first error is reported. */
const ignoreError = () => {};

class Connection {
  /** When the request that is still arriving began. A new connection counts as one. @type {number | undefined} */
  arrivingSince;
  /** Unanswered requests, oldest first. The first one's response has the socket. @type {{ req: any, res: any }[]} */
  #unanswered = [];
  /** The request whose body is arriving. @type {any} */
  #arriving = null;
  /** The async context of what is parsed. */
  #scope = context.capture();
  #served = 0;
  #waitsForNext = false;
  /** @type {Record<string, (value: any) => void>} */
  #listeners = {
    data: (bytes) => this.#read(bytes, false),
    error: (error) => this.#fail(error),
    end: () => this.#ended(),
    close: () => this.#closed(),
    drain: () => this.#response && passOnDrain(this.#response),
    timeout: () => this.#timedOut(),
  };

  /**
   * @param {any} server
   * @param {Host} host
   * @param {any} socket
   */
  constructor(server, host, socket) {
    this.server = server;
    this.host = host;
    this.socket = socket;
    this.arrivingSince = host.now();
    this.parser = new MessageParser(true, server.maxHeaderSize);
    this.mostHeaders = server.maxHeadersCount;
    socket.server = server;
    socket.setEncoding = forbidEncoding;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [name, listener] of Object.entries(this.#listeners)) socket.on(name, listener);
    if (socket[WIRING]) socket[WIRING].tap = (/** @type {Uint8Array} */ bytes) => this.#read(bytes, true);
    host.connections.add(this);
    host.reviewDeadlines();
  }

  get #response() {
    return this.#unanswered[0]?.res;
  }

  get idle() {
    return this.arrivingSince === undefined && (this.#response?.finished ?? true);
  }

  /** When the server gives up on the request that is arriving. */
  get deadline() {
    const { headersTimeout, requestTimeout } = this.server;
    return (this.arrivingSince ?? Infinity) + ((!this.#arriving && headersTimeout) || requestTimeout || Infinity);
  }

  expire() {
    this.arrivingSince = undefined;
    this.#fail(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }

  /** @type {(bytes: Uint8Array, direct: boolean) => void} */
  #read(bytes, direct) {
    this.parser.feed(bytes);
    this.#parse(direct);
  }

  /**
   * Node's parser reads the socket directly, and then each part of a body is a callback with its own drain.
   * @param {boolean} direct
   */
  #parse(direct) {
    context.within(this.#scope, () => this.#takeParts(direct));
  }

  /** @param {boolean} direct */
  #takeParts(direct) {
    for (let part = this.parser.next(); part; part = this.parser.next()) {
      if (part.kind === 'error') return this.#fail(part.error);
      if (part.kind === 'head' && !this.#begin(part.head)) return;
      if (part.kind === 'end') {
        const request = this.#arriving;
        this.#arriving = null;
        this.arrivingSince = undefined;
        acceptEnd(request, this.socket, part.trailers);
      } else if (part.kind === 'body') {
        if (direct) loop.pollAgain({ api: 'http.createServer', name: 'data' }, () => this.#parse(true));
        acceptBody(this.#arriving, this.socket, part.bytes);
        if (direct) return;
      }
    }
    if (this.parser.midMessage) this.arrivingSince ??= this.host.now();
    this.host.reviewDeadlines();
  }

  /**
   * Returns whether the connection still speaks HTTP.
   * @param {import('./parser.js').Head} head
   */
  #begin(head) {
    const { server, socket } = this;
    loop.firstUse('http request', 2000);
    loop.spend(REQUEST_MICROS);
    if (this.#waitsForNext) socket.setTimeout(server.timeout || 0);
    this.#waitsForNext = false;
    const req = (this.#arriving = new this.host.Request(socket));
    acceptHead(req, head, server.joinDuplicateHeaders, this.mostHeaders);
    req.upgrade &&= req.method === 'CONNECT' || server.listenerCount('upgrade') > 0;
    if (req.upgrade) return this.#upgrade(req);
    const res = new this.host.Response(req);
    const limit = server.maxRequestsPerSocket > 0 ? server.maxRequestsPerSocket : Infinity;
    res.shouldKeepAlive = head.keepAlive;
    if (++this.#served >= limit) res.setHeader('Connection', 'close');
    if (server.keepAliveTimeout) {
      outboxOf(res).keepAliveTerms =
        `timeout=${Math.floor(server.keepAliveTimeout / 1000)}${limit < Infinity ? `, max=${limit}` : ''}`;
    }
    if (this.#unanswered.push({ req, res }) === 1) res.assignSocket(socket);
    res.on('finish', () => this.#answered(req, res));
    this.#dispatch(req, res);
    return true;
  }

  /** @type {(req: any, res: any) => void} */
  #dispatch(req, res) {
    const { server } = this;
    const { host, expect } = req.httpVersionMinor === 1 ? req.headers : { host: '', expect: undefined };
    if (host === undefined && server.requireHostHeader) res.writeHead(400, ['Connection', 'close']).end();
    else if (expect === undefined) server.emit('request', req, res);
    else if (!lists(expect, '100-continue')) {
      if (!server.emit('checkExpectation', req, res)) res.writeHead(417).end();
    } else if (!server.emit('checkContinue', req, res)) {
      res.writeContinue();
      server.emit('request', req, res);
    }
  }

  /** @param {any} req */
  #upgrade(req) {
    const { socket } = this;
    acceptEnd(req, socket, []);
    for (const [name, listener] of Object.entries(this.#listeners)) socket.removeListener(name, listener);
    if (socket[WIRING]) socket[WIRING].tap = undefined;
    this.#forget();
    socket.readableFlowing = null;
    if (!this.server.emit(req.method === 'CONNECT' ? 'connect' : 'upgrade', req, socket, this.parser.takeRest())) {
      socket.destroy();
    }
    return false;
  }

  /** @type {(req: any, res: any) => void} */
  #answered(req, res) {
    const { server, socket } = this;
    this.#unanswered.shift();
    if (!req.readableFlowing && !req.readableDidRead && req.listenerCount('readable') === 0) discard(req);
    res.detachSocket(socket);
    loop.tick('http', () => emitClose(res));
    if (outboxOf(res).last) (socket.destroySoon ?? socket.end).call(socket);
    else if (this.#response) this.#response.assignSocket(socket);
    else if (server.keepAliveTimeout && socket.setTimeout) {
      socket.setTimeout(server.keepAliveTimeout + (server.keepAliveTimeoutBuffer ?? rules.keepAliveMarginMs));
      this.#waitsForNext = true;
    }
  }

  #timedOut() {
    const heard = [this.#arriving, this.#response, this.server].map((target) => target?.emit('timeout', this.socket));
    if (!heard.includes(true)) this.socket.destroy();
  }

  #ended() {
    const part = this.parser.finish();
    if (part?.kind === 'error') this.#fail(part.error);
    else if (this.server.httpAllowHalfOpen && this.#response)
      outboxOf(this.#unanswered[this.#unanswered.length - 1].res).last = true;
    else this.socket.end();
  }

  /** @param {Error & { code?: string }} error */
  #fail(error) {
    const { socket } = this;
    socket.removeListener('error', this.#listeners.error).removeListener('error', ignoreError).on('error', ignoreError);
    if (this.server.emit('clientError', error, socket)) return;
    if (socket.writable && !(this.#response && outboxOf(this.#response).headSent)) {
      const status = STATUS_FOR_ERROR[error.code ?? ''] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  #closed() {
    this.#forget();
    for (const { req } of this.#unanswered.splice(0)) req.destroy(connectionReset('aborted'));
  }

  #forget() {
    this.host.connections.delete(this);
    this.host.reviewDeadlines();
  }
}

/** @typedef {Connection} Served */

module.exports = { Connection };
