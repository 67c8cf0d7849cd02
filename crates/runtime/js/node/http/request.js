// `http.ClientRequest`.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { addAbortSignal } = require('../builtins/stream.js');
const { checkType, codedError, invalidArgType } = require('../../web/errors.js');
const loop = require('../loop.js');
const { connectionReset } = require('../net/address.js');
const { callable, checkDuration, emitSoon, refuseOptions } = require('../net/shared.js');
const { defaultAgentOwner } = require('./agent.js');
const { fieldValue, readFields, validateHeaderName } = require('./fields.js');
const { hangUp } = require('./hang-up.js');
const { discard } = require('./incoming.js');
const { fieldsOf, FIX_HEAD, outboxOf, OutgoingMessage, assignSocket, emitClose, withSocket } = require('./outgoing.js');
const { ResponseReader } = require('./response-reader.js');

/** The option by which `https` names its own default agent. */
const DEFAULT_AGENT = Symbol('defaultAgent');
const BODILESS_METHODS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];
const REQUEST_MICROS = 150;

/** @typedef {Record<string | symbol, any>} Options */

/**
 * Reads `(url, options?, callback?)` and `(options, callback?)`.
 * @type {(args: any[]) => [Options, ((response: any) => void) | undefined]}
 */
function readRequestArguments(args) {
  const callback = args.find((argument) => typeof argument === 'function');
  const [first, second] = args.filter((argument) => argument !== callback);
  const isUrl = typeof first === 'string' || (first?.href && first.protocol && first.path === undefined);
  if (!isUrl) return [{ ...first }, callback];
  const { URL, urlToHttpOptions } = require('../builtins/url.js');
  return [{ ...urlToHttpOptions(typeof first === 'string' ? new URL(first) : first), ...second }, callback];
}

/** @type {(options: Options, fallback: any) => any} */
function chooseAgent({ agent, createConnection }, fallback) {
  if (agent === false) return new fallback.constructor();
  if (agent === undefined || agent === null) return typeof createConnection === 'function' ? undefined : fallback;
  if (typeof agent.addRequest === 'function') return agent;
  throw invalidArgType('options.agent', 'one of Agent-like Object, undefined, or false', agent);
}

/** @type {(options: Options, name: string) => string | undefined} */
function readHost(options, name) {
  const host = options[name] ?? undefined;
  if (host === undefined || typeof host === 'string') return host;
  throw invalidArgType(`options.${name}`, 'of type string or one of undefined or null', host);
}

class ClientRequest extends OutgoingMessage {
  /** @type {any} */
  res = null;
  aborted = false;
  reusedSocket = false;
  maxHeadersCount = null;
  /** @type {number | undefined} */
  timeout;
  /** @type {InstanceType<typeof ResponseReader>} */
  #reader;

  /** @param {any[]} args */
  constructor(...args) {
    super();
    const [{ signal, ...options }, callback] = readRequestArguments(args);
    refuseOptions(options, 'http.request', ['socketPath', 'insecureHTTPParser', 'httpValidation', 'uniqueHeaders']);
    loop.firstUse('http.request', 1200);
    loop.spend(REQUEST_MICROS);
    const defaultAgent = options[DEFAULT_AGENT] ?? defaultAgentOwner.module.globalAgent;
    this.agent = chooseAgent(options, defaultAgent);
    this.path = String(options.path || '/');
    this.protocol = options.protocol || defaultAgent.protocol;
    this.#checkTarget(this.agent?.protocol || defaultAgent.protocol);
    const defaultPort = options.defaultPort || this.agent?.defaultPort;
    const port = options.port || defaultPort || 80;
    this.host = readHost(options, 'hostname') || readHost(options, 'host') || 'localhost';
    checkType(options.method ?? '', 'string', 'options.method');
    if (options.method) validateHeaderName(options.method, 'Method');
    this.method = options.method?.toUpperCase() || 'GET';
    if (options.timeout !== undefined) this.timeout = checkDuration(options.timeout, 'timeout');
    this.#reader = new ResponseReader(this, options);
    if (signal) addAbortSignal(signal, this);
    if (callback) this.once('response', callback);
    outboxOf(this).mayChunk = !BODILESS_METHODS.includes(this.method);
    this.shouldKeepAlive = Boolean(this.agent && (this.agent.keepAlive || Number.isFinite(this.agent.maxSockets)));
    this.#setHeadersFrom(options, Number(port) === defaultPort ? '' : `:${port}`);
    const target = { ...options, host: this.host, port, path: undefined };
    if (this.agent && !options.servername) checkType(this.getHeader('host') || '', 'string', 'options.headers.host');
    if (this.agent) this.agent.addRequest(this, target);
    else this.#connectWith(options.createConnection, target);
  }

  /** @param {string} expected */
  #checkTarget(expected) {
    if (/[^\x21-\xff]/.test(this.path)) {
      throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
    }
    if (this.protocol !== expected) {
      throw codedError(
        TypeError,
        'ERR_INVALID_PROTOCOL',
        `Protocol "${this.protocol}" not supported. Expected "${expected}"`,
      );
    }
  }

  /** @type {(options: Options, portSuffix: string) => void} */
  #setHeadersFrom({ headers, auth, setHost, setDefaultHeaders = true }, portSuffix) {
    if (!setDefaultHeaders) outboxOf(this).removed = new Set(['connection', 'content-length', 'transfer-encoding']);
    if (Array.isArray(headers)) return this.#fixHeadWith(readFields(headers));
    for (const [name, value] of Object.entries(headers ?? {})) this.setHeader(name, value);
    if ((setHost ?? setDefaultHeaders) && !this.getHeader('host')) {
      this.setHeader('Host', (/^(?!\[).*:.*:/.test(this.host) ? `[${this.host}]` : this.host) + portSuffix);
    }
    if (auth && !this.getHeader('authorization')) {
      this.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
    }
    if (this.getHeader('expect')) this[FIX_HEAD]();
  }

  [FIX_HEAD]() {
    this.#fixHeadWith([...fieldsOf(this).values()]);
  }

  /** @param {import('./fields.js').Field[]} fields */
  #fixHeadWith(fields) {
    const connection = { keepAlive: this.shouldKeepAlive, isClient: true };
    this.shouldKeepAlive = outboxOf(this).fixHead(`${this.method} ${this.path} HTTP/1.1`, fields, connection);
    if (fieldValue(fields, 'expect') !== undefined) outboxOf(this).send('');
  }

  /** @type {(createConnection: Function, target: Options) => void} */
  #connectWith(createConnection, target) {
    let settled = false;
    /** @type {(error: Error | null, socket?: unknown) => void} */
    const settle = (error, socket) => {
      if (!settled) this.onSocket(socket, error);
      settled = true;
    };
    const socket = createConnection(target, settle);
    if (socket) settle(null, socket);
  }

  /**
   * How an agent hands over a socket, or says why it has none.
   * @type {(socket: any, error?: Error | null) => void}
   */
  onSocket(socket, error) {
    loop.tick('http.request', () => {
      if (this.destroyed || error) return this.#giveUp(socket, error ?? undefined);
      this.#reader.attach(socket);
      if (this.timeout !== undefined || this.agent?.options?.timeout) this.#reader.passOnTimeout();
      assignSocket(this, socket);
    });
  }

  /**
   * Ends a request that never got to use its socket. Nothing was sent on it, so an agent can still have it back.
   * @type {(socket: any, error?: Error) => void}
   */
  #giveUp(socket, error) {
    const reason = error ?? this.errored;
    const isReusable = Boolean(this.agent) && !error && !socket?.destroyed;
    this.destroyed = true;
    if (socket && !isReusable) return hangUp(socket, reason, (fault) => this.#closeUnsent(fault));
    socket?.emit('free');
    this.#closeUnsent(reason);
  }

  /** `abort()` is the one way of giving up that is no error. @param {Error | null | undefined} fault */
  #closeUnsent(fault) {
    const reported = fault ?? (this.aborted ? undefined : connectionReset('socket hang up'));
    if (reported) this.emit('error', reported);
    emitClose(this);
  }

  abort() {
    if (this.aborted) return;
    this.aborted = true;
    emitSoon('http.request', this, 'abort');
    this.destroy();
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error;
    if (this.res) discard(this.res);
    this.socket?.destroy(error);
    return this;
  }

  /** @type {(milliseconds: number, callback?: () => void) => this} */
  setTimeout(milliseconds, callback) {
    if (this.res?.readableEnded) return this;
    const delay = checkDuration(milliseconds, 'msecs');
    this.#reader.passOnTimeout();
    if (callback) this.once('timeout', callback);
    withSocket(this, (socket) => {
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(delay));
      else socket.setTimeout(delay);
    });
    return this;
  }

  /** @param {() => void} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  }

  /** Like the socket's own settings, these two change nothing on loopback. */
  setNoDelay() {}

  setSocketKeepAlive() {}
}

module.exports = { ClientRequest: callable(ClientRequest), DEFAULT_AGENT, readRequestArguments };
