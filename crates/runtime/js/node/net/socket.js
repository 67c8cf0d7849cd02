// `net.Socket`: a duplex stream over an endpoint.
'use strict';

const { Buffer } = require('../builtins/buffer.js');
const { Duplex, addAbortSignal } = require('../builtins/stream.js');
const { checkInteger, checkType, codedError, invalidArgType, invalidArgValue } = require('../../web/errors.js');
const context = require('../context.js');
const loop = require('../loop.js');
const { isOutside } = require('../remote.js');
const { clearTimeout, setOwnTimeout } = require('../timeouts.js');
const { refuse, refuseCalls, refuseMembers } = require('../../language/unmodelled.js');
const { checkPort, isIP, isLoopback } = require('./address.js');
const { Endpoint } = require('./endpoint.js');
const { awaitLookup, lookUp } = require('./lookup.js');
const loopback = require('./loopback.js');
const { callable, checkDuration, emitSoon, readPlaceArguments, refuseOptions, refusePrinting } = require('./shared.js');

/**
 * The library's own options and hooks on a socket.
 * @typedef {object} Wiring
 * @property {string} [api] How the trace names its events.
 * @property {End} [endpoint] An accepted connection.
 * @property {() => void} [released] Tells its server that it is destroyed.
 * @property {string} [protocol] Set on an HTTP client's socket, the only kind that can reach an outside host.
 * @property {() => void} [rescope] Gives its events the present async context.
 * @property {(bytes: Uint8Array) => void} [tap] Takes what is read in place of the stream, while no user listens.
 */
const WIRING = Symbol('wiring');

/** @typedef {import('./endpoint.js').End} End */
/** @typedef {(error?: Error | null) => void} Done */

/** @type {(chunk: any, encoding: any) => Uint8Array} */
const toBytes = (chunk, encoding) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk);

/** A socket emits `close` itself, from the close phase. */
const STREAM_OPTIONS = { emitClose: false, autoDestroy: true, decodeStrings: false };

/** `dns.V4MAPPED`, `dns.ALL` and `dns.ADDRCONFIG`. */
const KNOWN_HINTS = 8 | 16 | 32;

const socketClosed = () => codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');

class Socket extends Duplex {
  connecting = false;
  /** @type {any} */
  server = null;
  /** @type {number | undefined} */
  timeout;
  /** @type {Wiring} */
  [WIRING] = {};

  /** @type {End | null} */
  #endpoint = null;
  /** @type {import('./address.js').Place | undefined} */
  #remote;
  /** @type {any} */
  #idleTimer;
  #refed = true;
  #resets = false;
  #outside = false;
  #bytesRead = 0;
  /** Counts a write from when the stream hands it over, even if it must wait for the connection. */
  #bytesSent = 0;

  /** @param {Record<string | symbol, any>} [options] */
  constructor(options = {}) {
    if (typeof options === 'number') refuse('net.Socket on a file descriptor');
    const { signal, ...rest } = options ?? {};
    super({ ...rest, allowHalfOpen: Boolean(rest.allowHalfOpen), ...STREAM_OPTIONS });
    if (rest.fd !== undefined) refuse('net.Socket on a file descriptor');
    refuseOptions(rest, 'net.Socket', ['handle', 'onread', 'blockList', 'objectMode']);
    this[WIRING] = { api: 'net.connect', ...rest[WIRING] };
    const { endpoint } = this[WIRING];
    if (endpoint) this.#attach(endpoint);
    if (signal) addAbortSignal(signal, this);
  }

  get #api() {
    return /** @type {string} */ (this[WIRING].api);
  }

  get pending() {
    return !this.#endpoint || this.connecting;
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }

  get bufferSize() {
    return this.#endpoint ? this.writableLength : undefined;
  }

  get bytesRead() {
    return this.#bytesRead;
  }

  get bytesWritten() {
    let total = this.#bytesSent;
    for (const { chunk, encoding } of this.writableBuffer) total += Buffer.byteLength(chunk, encoding);
    return total;
  }

  get localAddress() {
    return this.address().address;
  }

  get localPort() {
    return this.address().port;
  }

  get localFamily() {
    return this.address().family;
  }

  get remoteAddress() {
    return this.#peerPlace()?.address;
  }

  get remotePort() {
    return this.#peerPlace()?.port;
  }

  get remoteFamily() {
    return this.#peerPlace()?.family;
  }

  /** @returns {Partial<import('./address.js').Place>} */
  address() {
    if (this.#outside) refuse('the address of a socket to an outside host');
    return { ...this.#endpoint?.local };
  }

  /** Node keeps the answer once it has been asked, and has none for a socket that was destroyed before. */
  #peerPlace() {
    if (this.#outside) refuse('the address of a socket to an outside host');
    if (!this.connecting) this.#remote ??= this.#endpoint?.remote;
    return this.#remote;
  }

  /** @param {any[]} args */
  connect(...args) {
    const [options, callback] = readPlaceArguments(args);
    if (callback) this.once('connect', callback);
    if (options.path) refuse('a Unix domain socket');
    if (options.port === undefined) {
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    }
    refuseOptions(options, 'socket.connect', ['lookup', 'localAddress', 'localPort']);
    if (options.hints & ~KNOWN_HINTS) throw invalidArgValue('hints', options.hints);
    if (options.signal?.aborted && this.destroyed) refuse('connecting with a signal that has already aborted');
    const host = options.host || 'localhost';
    checkType(host, 'string', 'options.host');
    if (typeof options.port !== 'number' && typeof options.port !== 'string') {
      throw invalidArgType('options.port', 'one of type number or string', options.port);
    }
    const port = checkPort(options.port, 'Port');
    checkType(options.autoSelectFamily ?? false, 'boolean', 'options.autoSelectFamily');
    checkInteger(options.autoSelectFamilyAttemptTimeout ?? 1, 'options.autoSelectFamilyAttemptTimeout', 1, 2 ** 31 - 1);
    if (this.#endpoint) refuse('socket.connect on a socket that is in use');
    if (this.destroyed) this.#revive();
    this.#remote = undefined;
    this.#bytesRead = this.#bytesSent = 0;
    const endpoint = this.#attach(new Endpoint(this.#api));
    this.connecting = true;
    this.#touch();
    loop.firstUse('net.connect', 700);
    this.#dial(endpoint, host, port, Number(String(options.family).at(-1)));
    return this;
  }

  /** A closed socket can connect again. It gets fresh streams, and keeps its listeners. */
  #revive() {
    const { readableEncoding: encoding, readableFlowing, allowHalfOpen } = this;
    Object.assign(this, { _readableState: undefined, _writableState: undefined });
    Duplex.call(this, { ...STREAM_OPTIONS, allowHalfOpen, encoding });
    for (const listener of this.rawListeners('data')) this.removeListener('data', listener).on('data', listener);
    if (readableFlowing) this.resume();
  }

  /** @type {(endpoint: End, host: string, port: number, family: number) => void} */
  #dial(endpoint, host, port, family) {
    const speaksHttp = this[WIRING].protocol !== undefined;
    if (!isLoopback(host) && isOutside(host, port, speaksHttp)) {
      if (!speaksHttp) refuse(`a raw socket to ${host}:${port}`);
      return awaitLookup(this.#api, host, () => this.#endpoint === endpoint && this.#dialOutside(endpoint, host, port));
    }
    lookUp({ api: this.#api, family }, host, (error, found) => {
      if (!isIP(host))
        this.emit('lookup', error, error ? undefined : found.address, error ? undefined : found.family, host);
      if (this.#endpoint !== endpoint) return;
      if (error) return void loop.tick(this.#api, () => this.destroy(error));
      if (isOutside(host, port, speaksHttp)) return this.#dialOutside(endpoint, host, port);
      if (speaksHttp) binding('network').noteCalled(port);
      if (this[WIRING].protocol === 'https:' && loopback.listenerAt(port)) refuse("TLS to the program's own server");
      if (rules.reportsConnectionAttempts) this.emit('connectionAttempt', found.address, port, found.family);
      loopback.connect(endpoint, found.address, port, (failure) => {
        if (!failure) return this.#connected();
        this.connecting = false;
        if (rules.reportsConnectionAttempts)
          this.emit('connectionAttemptFailed', found.address, port, found.family, failure);
        this.destroy(failure);
      });
    });
  }

  /** @type {(endpoint: End, host: string, port: number) => void} */
  #dialOutside(endpoint, host, port) {
    const { protocol } = this[WIRING];
    if (!protocol) refuse(`a raw socket to ${host}:${port}`);
    if (this.listenerCount('lookup') > 0) refuse(`the address of ${host} (the lookup event)`);
    this.#outside = true;
    require('../http/gateway.js').attach(endpoint, `${protocol}//${host.includes(':') ? `[${host}]` : host}:${port}`);
    loopback.awaitConnection(endpoint, 'connect', () => this.#connected());
  }

  #connected() {
    this.connecting = false;
    this.#touch();
    this.emit('connect');
    this.emit('ready');
    if (!this.isPaused()) this.read(0);
  }

  /** @param {End} endpoint */
  #attach(endpoint) {
    this.#endpoint = endpoint;
    endpoint.setRef(this.#refed);
    this[WIRING].rescope = () => void (endpoint.descriptor.scope = context.capture());
    endpoint.reader = {
      data: (bytes) => {
        const { tap } = this[WIRING];
        this.#touch();
        loop.firstUse('socket data', 500);
        this.#bytesRead += bytes.length;
        if (tap && this.readableFlowing && this.readableLength === 0 && this.listenerCount('data') === 1) tap(bytes);
        else if (!this.push(bytes)) endpoint.setReading(false);
      },
      end: () => {
        this.#touch();
        this.push(null);
        this.read(0);
      },
      error: (error) => this.destroy(error),
    };
    return endpoint;
  }

  /** Activity starts the idle timeout over. */
  #touch() {
    this.#idleTimer?.refresh();
  }

  /** @type {(milliseconds: number, callback?: () => void) => this} */
  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    this.timeout = milliseconds;
    const delay = checkDuration(milliseconds, 'msecs');
    clearTimeout(this.#idleTimer);
    this.#idleTimer = delay === 0 ? undefined : setOwnTimeout('socket.setTimeout', () => this.emit('timeout'), delay);
    if (callback === undefined) return this;
    checkType(callback, 'function', 'callback');
    return delay === 0 ? this.removeListener('timeout', callback) : this.once('timeout', callback);
  }

  /** Loopback sends at once and never loses a peer, so these two change nothing. */
  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }

  ref() {
    this.#endpoint?.setRef(true);
    this.#refed = true;
    return this;
  }

  unref() {
    this.#endpoint?.setRef(false);
    this.#refed = false;
    return this;
  }

  /**
   * Runs `action` at one of the two points in a socket's life that calls wait for, or now if that has passed.
   * @type {(milestone: 'connect' | 'finish', action: () => void) => void}
   */
  #from(milestone, action) {
    const passed = { connect: !this.connecting, finish: this.writableFinished };
    if (passed[milestone]) action();
    else this.once(milestone, action);
  }

  destroySoon() {
    if (this.writable) this.end();
    this.#from('finish', () => this.destroy());
  }

  resetAndDestroy() {
    if (!this.#endpoint) return this.destroy(socketClosed());
    this.#from('connect', () => {
      this.#resets = true;
      this.destroy();
    });
    return this;
  }

  /** @type {(chunk: any, encoding?: any, callback?: any) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof chunk === 'string' && encoding === 'buffer') refuse("writing a string to a socket as 'buffer'");
    if (this.allowHalfOpen || !this.readableEnded || !this.writableEnded) return super.write(chunk, encoding, callback);
    const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
    const done = typeof encoding === 'function' ? encoding : callback;
    if (typeof done === 'function') loop.tick(this.#api, () => done(error), done);
    this.destroy(error);
    return false;
  }

  _read() {
    if (this.pending) this.once('connect', () => this._read());
    else this.#endpoint?.setReading(true);
  }

  /** @type {(chunk: any, encoding: any, done: Done) => void} */
  _write(chunk, encoding, done) {
    this.#send(toBytes(chunk, encoding), done);
  }

  /** @type {(writes: { chunk: any, encoding: any }[], done: Done) => void} */
  _writev(writes, done) {
    this.#send(Buffer.concat(writes.map(({ chunk, encoding }) => toBytes(chunk, encoding))), done);
  }

  /** @type {(bytes: Uint8Array, done: Done) => void} */
  #send(bytes, done) {
    if (!this.#endpoint) return done(socketClosed());
    this.#bytesSent += bytes.length;
    if (this.connecting) return this.#sendOnceConnected(bytes, done);
    this.#touch();
    this.#endpoint.write(bytes, done);
  }

  /** @type {(bytes: Uint8Array, done: Done) => void} */
  #sendOnceConnected(bytes, done) {
    const message = 'Socket closed before the connection was established';
    const giveUp = () => done(codedError(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
    this.once('close', giveUp);
    this.once('connect', () => {
      this.removeListener('close', giveUp);
      this.#bytesSent -= bytes.length;
      this.#send(bytes, done);
    });
  }

  /** @param {Done} done */
  _final(done) {
    this.#from('connect', () => (this.#endpoint ? this.#endpoint.shutdown(done) : done()));
  }

  /** @type {(error: Error | null, done: Done) => void} */
  _destroy(error, done) {
    const endpoint = this.#endpoint;
    this.#endpoint = null;
    this.connecting = false;
    clearTimeout(this.#idleTimer);
    if (endpoint) loop.firstUse('socket.destroy', 1000);
    endpoint?.close(() => this.emit('close', Boolean(error)), this.#resets);
    done(error);
    if (!endpoint) emitSoon(this.#api, this, 'close');
    this[WIRING].released?.();
  }
}

refusePrinting(Socket, 'net.Socket');
refuseCalls(Socket.prototype, 'socket', ['getTypeOfService', 'setTypeOfService']);
refuseMembers(Socket, 'socket', ['parser', '_connecting', '_handle', '_httpMessage', '_server']);

/** @param {any[]} args */
function connect(...args) {
  const [options, callback] = readPlaceArguments(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, callback);
}

module.exports = { Socket: callable(Socket), WIRING, connect };
