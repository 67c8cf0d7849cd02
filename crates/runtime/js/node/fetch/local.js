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
const { clearTimeout, setImmediate, setOwnTimeout } = require('../timeouts.js');
const { refuse } = require('../../language/unmodelled.js');

/** @typedef {import('./fetch.js').Outgoing} Outgoing */
/** @typedef {import('./fetch.js').Receiver} Receiver */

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
function toWire({ method, url, headers, body }) {
  const own = headers.filter(([name]) => !/^(host|connection|content-length)$/i.test(name));
  const connection = method === 'HEAD' ? 'close' : (fieldValue(headers, 'connection') ?? 'keep-alive');
  const defaults = Object.entries({
    accept: '*/*',
    'accept-language': '*',
    'sec-fetch-mode': 'cors',
    'user-agent': rules.fetchUserAgent,
    'accept-encoding': 'gzip, deflate',
  });
  const fields = [...own, ...defaults.filter(([name]) => fieldValue(own, name) === undefined)];
  if (body?.length || /^(POST|PUT|PATCH)$/.test(method)) fields.push(['content-length', body?.length ?? 0]);
  const head = `${method} ${url.pathname}${url.search} HTTP/1.1\r\nhost: ${url.host}\r\nconnection: ${connection}\r\n`;
  return Buffer.concat([Buffer.from(`${head}${writeFields(fields)}\r\n`, 'latin1'), body ?? Buffer.alloc(0)]);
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
  /** @type {any} */
  #timer;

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

  /** @type {(request: Outgoing, receiver: Receiver) => () => void} */
  carry(request, receiver) {
    const current = (this.#current = { request, receiver });
    const isOpen = this.available;
    this.available = false;
    this.#endpoint.setRef(true);
    if (isOpen) this.#write(request);
    else this.#connect(request);
    return () => {
      if (this.#current !== current) return;
      this.#current = undefined;
      this.#close();
    };
  }

  /** @param {Outgoing} request */
  #connect(request) {
    const { address: host, port } = targetOf(request.url);
    lookUp({ api: 'fetch' }, host, (unknown, { address }) => {
      if (unknown || this.#endpoint.closed) return this.#close(unknown ?? undefined);
      if (request.url.protocol === 'https:' && loopback.listenerAt(port)) refuse("TLS to the program's own server");
      loopback.connect(this.#endpoint, address, port, (error) => {
        if (error) return this.#close(error);
        this.#endpoint.setReading(true);
        withParser(() => this.#endpoint.closed || this.#write(request));
      });
    });
  }

  /** @param {Outgoing} request */
  #write(request) {
    this.#closeAfter(SILENCE_MS, () =>
      clientError('HeadersTimeoutError', 'UND_ERR_HEADERS_TIMEOUT', 'Headers Timeout Error'),
    );
    this.#endpoint.write(toWire(request), (error) => error && this.#close(error));
  }

  /** @type {(milliseconds: number, cause?: () => Error) => void} */
  #closeAfter(milliseconds, cause) {
    clearTimeout(this.#timer);
    this.#timer = setOwnTimeout('fetch', () => this.#close(cause?.()), milliseconds);
  }

  /** @param {Uint8Array} bytes */
  #read(bytes) {
    this.#parser.feed(bytes);
    for (let part = this.#parser.next(); part; part = this.#parser.next()) {
      if (!this.#current) return this.#close();
      if (part.kind === 'error') return this.#close(parserError(part.error));
      if (part.kind === 'head') this.#begin(part.head);
      else if (part.kind === 'body') this.#current.receiver.data(part.bytes);
      else if (this.#current.head) this.#complete();
    }
    if (!this.#current?.head) return;
    this.#closeAfter(SILENCE_MS, () => clientError('BodyTimeoutError', 'UND_ERR_BODY_TIMEOUT', 'Body Timeout Error'));
  }

  /** @param {import('../http/parser.js').Head} head */
  #begin(head) {
    if (head.status < 200 || !this.#current) return;
    const { request, receiver } = this.#current;
    loop.firstUse('fetch response', 3000);
    loop.spend(RESPONSE_MICROS);
    this.#current.head = head;
    if (request.method === 'HEAD') this.#parser.skipBody();
    receiver.head({ status: head.status, statusText: head.reason, headers: pairUp(head.fields), encoded: true });
  }

  /** A connection takes its next request only from the check phase on, so a request made at once opens another. */
  #complete() {
    const { receiver, head } = this.#current ?? {};
    this.#current = undefined;
    receiver?.end();
    const hint = keepAliveHint(fieldValue(pairUp(head?.fields ?? []), 'keep-alive'));
    const idleMs = hint === undefined ? IDLE_MS : hint - rules.fetchKeepAliveMarginMs;
    if (!head?.keepAlive || idleMs <= 0) return this.#close();
    setImmediate(() => {
      if (this.#endpoint.closed) return;
      this.available = true;
      this.#endpoint.setRef(false);
      this.#closeAfter(idleMs);
    });
  }

  #ended() {
    if (this.#current && this.#parser.finish()?.kind === 'end') this.#complete();
    else this.#close(clientError('SocketError', 'UND_ERR_SOCKET', 'other side closed'));
  }

  /** @param {Error} [error] */
  #close(error) {
    const current = this.#current;
    this.#current = undefined;
    pool.delete(this);
    clearTimeout(this.#timer);
    const report = () => error && current?.receiver.fail(error);
    // A failure to connect is reported at once, and a later one when the socket has closed.
    const connected = this.#endpoint.reading;
    if (error && !connected) loop.tick('fetch', report);
    this.#endpoint.close(connected ? report : () => {});
  }
}

/**
 * Returns a function that gives the request up.
 * @type {(request: Outgoing, receiver: Receiver) => () => void}
 */
function send(request, receiver) {
  const { origin } = request.url;
  const idle = [...pool].find((connection) => connection.available && connection.origin === origin);
  return (idle ?? new Connection(origin)).carry(request, receiver);
}

module.exports = { send };
