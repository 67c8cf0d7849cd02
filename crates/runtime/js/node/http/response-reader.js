// A client request's use of its socket: it reads the response, then frees or closes the socket.
'use strict';

const context = require('../context.js');
const loop = require('../loop.js');
const { connectionReset } = require('../net/address.js');
const { IncomingMessage, acceptBody, acceptEnd, acceptHead, discard } = require('./incoming.js');
const { outboxOf, emitClose, passOnDrain } = require('./outgoing.js');
const { MessageParser } = require('./parser.js');

const RESPONSE_MICROS = 100;

class ResponseReader {
  /** @type {any} */
  #socket;
  /** The message that is arriving, which may be an interim one. @type {any} */
  #arriving;
  /** The async context of what is parsed. @type {import('../context.js').Scope} */
  #scope;
  #parsing = true;
  #passesTimeout = false;
  /** @type {Record<string, (value: any) => void>} */
  #listeners = {
    error: (error) => this.#failed(error),
    data: (bytes) => context.within(this.#scope, () => this.#read(bytes)),
    end: () => this.#ended(),
    close: () => this.#closed(),
    drain: () => passOnDrain(this.request),
    timeout: () => this.#timedOut(),
  };

  /**
   * @param {any} request
   * @param {Record<string, any>} options
   */
  constructor(request, { maxHeaderSize, joinDuplicateHeaders }) {
    this.request = request;
    this.parser = new MessageParser(false, maxHeaderSize);
    this.joinsHeaders = joinDuplicateHeaders;
  }

  /** @param {any} socket */
  attach(socket) {
    this.#socket = socket;
    this.#scope = context.capture();
    for (const [name, listener] of Object.entries(this.#listeners)) socket.on(name, listener);
  }

  #detach() {
    for (const [name, listener] of Object.entries(this.#listeners)) this.#socket.removeListener(name, listener);
  }

  /** Makes the socket's next timeout the request's. */
  passOnTimeout() {
    this.#passesTimeout = true;
  }

  #timedOut() {
    const { request } = this;
    const passes = this.#passesTimeout;
    this.#passesTimeout = false;
    if (request.res?.readableEnded) return;
    if (passes) request.emit('timeout');
    request.res?.emit('timeout');
  }

  /** @param {Uint8Array} bytes */
  #read(bytes) {
    if (!this.#parsing) return;
    this.parser.feed(bytes);
    // What follows the response in its last packet is parsed too, so too short a Content-Length is an error.
    while (this.#parsing || !this.#arriving?.upgrade) {
      const part = this.parser.next();
      if (!part) return;
      if (part.kind === 'body') acceptBody(this.#arriving, this.#socket, part.bytes);
      else if (part.kind === 'end') this.#complete(part.trailers);
      else if (part.kind === 'head' && this.#parsing) this.#begin(part.head);
      else {
        this.#parsing = false;
        this.#socket.destroy();
        if (part.kind === 'error') this.#report(part.error);
        return;
      }
    }
  }

  /** @param {import('./parser.js').Head} head */
  #begin(head) {
    const { request } = this;
    loop.firstUse('http response', 600);
    loop.spend(RESPONSE_MICROS);
    const response = (this.#arriving = new IncomingMessage(this.#socket));
    acceptHead(response, head, this.joinsHeaders, request.maxHeadersCount);
    if (head.upgrade || request.method === 'CONNECT') return this.#upgrade(response);
    if (head.status < 200 && head.status !== 101) return this.#inform(response);
    request.shouldKeepAlive &&= head.keepAlive;
    request.res = Object.assign(response, { req: request });
    response.on('end', () => this.#responseEnded());
    if (request.method === 'HEAD') this.parser.skipBody();
    if (request.aborted || !request.emit('response', response)) discard(response);
  }

  /** @param {any} response */
  #inform({ statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders }) {
    if (statusCode === 100) this.request.emit('continue');
    const details = { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders };
    this.request.emit('information', details);
  }

  /** @param {any} response */
  #upgrade(response) {
    const { request } = this;
    const socket = this.#socket;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    request.res = response;
    response.upgrade = true;
    this.#complete([]);
    if (request.listenerCount(event) === 0) return void socket.destroy();
    socket.emit('agentRemove');
    this.#detach();
    socket.readableFlowing = null;
    request.emit(event, response, socket, this.parser.takeRest());
    emitClose(request);
  }

  /** @param {string[]} trailers */
  #complete(trailers) {
    if (this.#arriving !== this.request.res) return;
    this.#parsing = false;
    acceptEnd(this.#arriving, this.#socket, trailers);
  }

  #responseEnded() {
    const { request } = this;
    const socket = this.#socket;
    if (!request.shouldKeepAlive) {
      if (socket.writable) (socket.destroySoon ?? socket.end).call(socket);
    } else if (!request.writableFinished) request.once('finish', () => request.destroyed || this.#free());
    else if (!request.res.aborted) this.#free();
  }

  #free() {
    const { request } = this;
    const socket = this.#socket;
    if (this.#passesTimeout) socket.setTimeout(0);
    this.#detach();
    request.destroyed = true;
    request.res.socket = null;
    loop.tick('http.request', () => {
      emitClose(request);
      socket.emit('free');
    });
  }

  /** @param {Error} error */
  #report(error) {
    outboxOf(this.request).failed = true;
    this.request.emit('error', error);
  }

  #reportHangUp() {
    if (!this.request.res && !outboxOf(this.request).failed) this.#report(connectionReset('socket hang up'));
  }

  /** A body with no stated length ends with the connection. */
  #finishParsing() {
    if (this.#parsing && this.parser.finish()?.kind === 'end') this.#complete([]);
    this.#parsing = false;
  }

  /** @param {Error} error */
  #failed(error) {
    this.#report(error);
    this.#finishParsing();
    this.#socket.destroy();
  }

  #ended() {
    if (!this.#parsing) return;
    this.#reportHangUp();
    this.#finishParsing();
    this.#socket.destroy();
  }

  #closed() {
    const { request } = this;
    request.destroyed = true;
    if (request.res && !request.res.complete) request.res.destroy(connectionReset('aborted'));
    this.#reportHangUp();
    emitClose(request);
  }
}

module.exports = { ResponseReader };
