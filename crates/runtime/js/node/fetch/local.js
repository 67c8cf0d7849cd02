// How `fetch` reaches the program's own servers: a pool of kept-alive loopback connections.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { fieldValue, keepAliveHint, pairUp, writeFields } = require('../http/fields.js');
const { MessageParser } = require('../http/parser.js');
const loop = require('../loop.js');
const { Endpoint } = require('../net/endpoint.js');
const { lookUp } = require('../net/lookup.js');
const loopback = require('../net/loopback.js');
const { targetOf } = require('../remote.js');
const { clearTimeout, setOwnImmediate, setOwnTimeout } = require('../timeouts.js');
const { refuse } = require('../../language/unmodelled.js');
const { wireHeaders } = require('./wire.js');

/** @typedef {import('./fetch.js').Outgoing} Outgoing */
/** @typedef {import('./fetch.js').Receiver} Receiver */
/** @typedef {import('./fetch.js').Transfer} Transfer */

/** How long a connection idles if the server does not say. */
const IDLE_MS = 4000;
/** How long a response may be silent. */
const SILENCE_MS = 300_000;
const PARSER_MICROS = 4000;
const RESPONSE_MICROS = 400;

/** Every open connection, oldest first. @type {Set<Connection>} */
const pool = new Set();

/** @type {(name: string, code: string, message: string) => Error} */
const clientError = (name, code, message) => Object.assign(new Error(message), { name, code });

/** @param {Outgoing} request */
function toWire(request) {
  const { method, url, body } = request;
  const head = `${method} ${url.pathname}${url.search} HTTP/1.1\r\n${writeFields(wireHeaders(request))}\r\n`;
  return Buffer.concat([Buffer.from(head, 'latin1'), body ?? Buffer.alloc(0)]);
}

/** @param {Error & { reason?: string }} fault */
function parserError({ reason }) {
  const message = rules.fetchExplainsParseErrors ? `Response does not match the HTTP/1.1 protocol (${reason})` : reason;
  return Object.assign(new Error(message), { name: 'HTTPParserError' });
}

/** The connections that wait for the parser, or null once it has loaded. @type {(() => void)[] | null} */
let waitingForParser = [];

/** @param {() => void} run */
function withParser(run) {
  if (!rules.fetchParserLoadsLate) loop.firstUse('fetch parser', PARSER_MICROS);
  if (!rules.fetchParserLoadsLate || !waitingForParser) return run();
  const waiting = waitingForParser;
  const loaded = () => {
    waitingForParser = null;
    waiting.forEach((write) => write());
  };
  if (waiting.push(run) === 1) loop.poll({ api: 'fetch', name: 'parser loaded' }, loaded, PARSER_MICROS);
}

class Connection {
  available = false;
  #endpoint = new Endpoint('fetch');
  #parser = new MessageParser(false);
  /** @type {{ request: Outgoing, receiver: Receiver, head?: import('../http/parser.js').Head } | undefined} */
  #current;
  /** @type {Parameters<typeof clearTimeout>[0]} */
  #timer;
  #connected = false;
  #idleMs = IDLE_MS;
  /**
   * Set while the program has too much of the body unread: how much has come since, and whether the end has.
   * @type {{ bytes: number, ended: boolean } | undefined}
   */
  #heldBack;

  /** @param {string} origin */
  constructor(origin) {
    this.origin = origin;
    this.#endpoint.reader = {
      data: (bytes) => this.#read(bytes),
      end: () => this.#ended(),
      error: (error) => this.#close(error),
    };
    pool.add(this);
  }

  /** @type {(request: Outgoing, receiver: Receiver) => Transfer} */
  carry(request, receiver) {
    const current = (this.#current = { request, receiver });
    const isOpen = this.available;
    this.available = false;
    this.#endpoint.setRef(true);
    if (isOpen) this.#write(request);
    else this.#connect(request.url, () => this.#write(request));
    /** @param {() => void} [afterwards] */
    const giveUp = (afterwards) => {
      if (this.#current !== current) return;
      this.#current = undefined;
      this.#close(undefined, afterwards);
    };
    return {
      withdraw: () => giveUp(),
      cancel: () => giveUp(() => this.#openSpare(request.url)),
      resume: () => this.#resume(),
    };
  }

  /**
   * Node replaces a connection that it closed in the middle of a body, though no request is waiting for one.
   * @param {Outgoing['url']} url
   */
  #openSpare(url) {
    const spare = new Connection(this.origin);
    spare.#idleMs = this.#idleMs;
    spare.#connect(url, () => (rules.fetchKeepsSpareConnection ? spare.#idle() : spare.#close()));
  }

  /** @type {(url: Outgoing['url'], ready: () => void) => void} */
  #connect(url, ready) {
    const { address: host, port } = targetOf(url);
    lookUp({ api: 'fetch' }, host, (unknown, { address }) => {
      if (unknown || this.#endpoint.closed) return this.#close(unknown ?? undefined);
      if (url.protocol === 'https:' && loopback.listenerAt(port)) refuse("TLS to the program's own server");
      binding('network').noteCalled(port);
      loopback.connect(this.#endpoint, address, port, (error) => {
        if (error) return this.#close(error);
        this.#connected = true;
        this.#endpoint.setReading(true);
        withParser(() => this.#endpoint.closed || ready());
      });
    });
  }

  /** @param {Outgoing} request */
  #write(request) {
    this.#closeAfter(SILENCE_MS, () =>
      clientError('HeadersTimeoutError', 'UND_ERR_HEADERS_TIMEOUT', 'Headers Timeout Error'),
    );
    this.#endpoint.write(toWire(request), (error) => error && this.#close(error));
    if (request.upload) this.#upload(request.upload).catch((error) => this.#close(error));
  }

  /** Sends a body in chunks, and reads the next when the last is written. @param {NonNullable<Outgoing['upload']>} body */
  async #upload(body) {
    /** @param {Uint8Array} bytes */
    const send = (bytes) =>
      new Promise((resolve, reject) => {
        if (this.#endpoint.closed) return;
        const framed = Buffer.concat([Buffer.from(`${bytes.length.toString(16)}\r\n`), bytes, Buffer.from('\r\n')]);
        this.#endpoint.write(framed, (error) => (error ? reject(error) : resolve(undefined)));
      });
    await body.forEach((chunk) => chunk.length > 0 && send(Buffer.from(chunk)));
    await send(new Uint8Array(0));
  }

  /** @type {(milliseconds: number, cause?: () => Error) => void} */
  #closeAfter(milliseconds, cause) {
    clearTimeout(this.#timer);
    this.#timer = setOwnTimeout('fetch', () => this.#close(cause?.()), milliseconds);
  }

  /** @param {Uint8Array} bytes */
  #read(bytes) {
    this.#parser.feed(bytes);
    if (!this.#heldBack) return this.#parse();
    this.#heldBack.bytes += bytes.length;
    if (this.#heldBack.bytes >= rules.defaultHighWaterMark) this.#endpoint.setReading(false);
  }

  #parse() {
    for (let part = this.#parser.next(); part; part = this.#parser.next()) {
      if (!this.#current) return this.#close();
      if (part.kind === 'error') return this.#close(parserError(part.error));
      if (part.kind === 'head') this.#begin(part.head);
      if (part.kind === 'body' && !this.#current.receiver.data(part.bytes)) return this.#pause();
      if (part.kind === 'end' && this.#current.head) this.#complete();
    }
    if (!this.#current?.head) return;
    this.#closeAfter(SILENCE_MS, () => clientError('BodyTimeoutError', 'UND_ERR_BODY_TIMEOUT', 'Body Timeout Error'));
  }

  /** A response does not end while its body is held back, so the connection stays busy, and it cannot time out. */
  #pause() {
    this.#heldBack = { bytes: 0, ended: false };
    clearTimeout(this.#timer);
  }

  #resume() {
    const heldBack = this.#heldBack;
    if (!heldBack) return;
    this.#heldBack = undefined;
    this.#endpoint.setReading(true);
    this.#parse();
    if (heldBack.ended && !this.#endpoint.closed) this.#ended();
  }

  /** @param {import('../http/parser.js').Head} head */
  #begin(head) {
    if (head.status < 200 || !this.#current) return;
    const { request, receiver } = this.#current;
    loop.firstUse('fetch response', 3000);
    loop.spend(RESPONSE_MICROS);
    this.#current.head = head;
    const headers = pairUp(head.fields);
    const hint = keepAliveHint(fieldValue(headers, 'keep-alive'));
    this.#idleMs = hint === undefined ? IDLE_MS : hint - rules.fetchKeepAliveMarginMs;
    if (request.method === 'HEAD') this.#parser.skipBody();
    receiver.head({ status: head.status, statusText: head.reason, headers, encoded: true });
  }

  /** A connection takes its next request only from the check phase on, so a request made at once opens another. */
  #complete() {
    const { receiver, head } = this.#current ?? {};
    this.#current = undefined;
    receiver?.end();
    if (!head?.keepAlive || this.#idleMs <= 0) return this.#close();
    setOwnImmediate('fetch', () => this.#idle());
  }

  #idle() {
    if (this.#endpoint.closed) return;
    this.available = true;
    this.#endpoint.setRef(false);
    this.#closeAfter(this.#idleMs);
  }

  #ended() {
    if (this.#heldBack) this.#heldBack.ended = true;
    else if (this.#current && this.#parser.finish()?.kind === 'end') this.#complete();
    else this.#close(clientError('SocketError', 'UND_ERR_SOCKET', 'other side closed'));
  }

  /** @type {(error?: Error, afterwards?: () => void) => void} */
  #close(error, afterwards) {
    const current = this.#current;
    this.#current = undefined;
    pool.delete(this);
    clearTimeout(this.#timer);
    const report = () => {
      if (error) current?.receiver.fail(error);
      afterwards?.();
    };
    // A failure to connect is reported at once, and a later one when the socket has closed.
    if (error && !this.#connected) loop.tick('fetch', report);
    this.#endpoint.close(this.#connected ? report : () => {});
  }
}

/** @type {(request: Outgoing, receiver: Receiver) => Transfer} */
function send(request, receiver) {
  const { origin } = request.url;
  const idle = [...pool].find((connection) => connection.available && connection.origin === origin);
  return (idle ?? new Connection(origin)).carry(request, receiver);
}

module.exports = { send };
