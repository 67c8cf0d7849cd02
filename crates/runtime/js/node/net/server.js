// `net.Server`.
'use strict';

const EventEmitter = require('../builtins/events.js');
const { checkSignal, codedError, invalidArgType, invalidArgValue } = require('../../web/errors.js');
const loop = require('../loop.js');
const { refuse, refuseMembers } = require('../../language/unmodelled.js');
const { checkPort, isLoopback, systemError } = require('./address.js');
const { lookUp } = require('./lookup.js');
const loopback = require('./loopback.js');
const { callable, emitSoon, readPlaceArguments, refuseOptions, refusePrinting } = require('./shared.js');

/** How the trace names a server's events. */
const API = Symbol('api');
/** The method that hears of a listener's rejection under `captureRejections`. */
const REJECTED = Symbol.for('nodejs.rejection');

class Server extends EventEmitter {
  /** @type {number | undefined} */
  maxConnections;
  [API] = 'net.createServer';

  /** @type {InstanceType<typeof loopback.Listener> | undefined} */
  #listener;
  #connections = 0;
  #refed = true;
  /** Counts calls of `listen` and `close`, so that a lookup can tell that it was overtaken. */
  #attempt = 0;

  /**
   * @param {any} [options]
   * @param {any} [onConnection]
   */
  constructor(options, onConnection) {
    super();
    if (typeof options === 'function') [options, onConnection] = [{}, options];
    options ??= {};
    if (typeof options !== 'object') throw invalidArgType('options', 'of type object', options);
    refuseOptions(options, 'net.Server', ['blockList']);
    this.allowHalfOpen = options.allowHalfOpen || false;
    this.pauseOnConnect = Boolean(options.pauseOnConnect);
    this.noDelay = Boolean(options.noDelay);
    this.keepAlive = Boolean(options.keepAlive);
    this.highWaterMark = options.highWaterMark;
    if (typeof onConnection === 'function') this.on('connection', onConnection);
  }

  get listening() {
    return this.#listener !== undefined;
  }

  address() {
    return this.#listener ? { ...this.#listener.place } : null;
  }

  /** @param {any[]} args */
  listen(...args) {
    const [options, callback] = readPlaceArguments(args);
    if (this.#listener) {
      throw codedError(
        Error,
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      );
    }
    if (callback) this.once('listening', callback);
    refuseOptions(options, 'server.listen', ['handle', 'ipv6Only', 'reusePort']);
    if (options.fd >= 0) refuse('the fd option of server.listen');
    if (!('port' in options && ['number', 'string'].includes(typeof (options.port ?? 0)))) {
      if (typeof options.path === 'string' && !(Number(options.path) >= 0)) refuse('a Unix domain socket');
      const hasPlace = 'port' in options || 'path' in options;
      throw invalidArgValue('options', options, hasPlace ? undefined : 'must have the property "port" or "path"');
    }
    const port = checkPort(options.port ?? 0, 'options.port');
    this.#closeOn(options.signal);
    loop.firstUse('server.listen', 3000);
    const attempt = ++this.#attempt;
    if (!options.host) return this.#bind('::', port);
    if (!isLoopback(options.host)) refuse(`listening on ${options.host}`);
    lookUp({ api: 'server.listen' }, options.host, (_, { address }) => {
      if (attempt === this.#attempt) this.#bind(address, port);
    });
    return this;
  }

  /** @param {any} signal */
  #closeOn(signal) {
    checkSignal(signal, 'options.signal');
    if (signal?.aborted) loop.tick('server.listen', () => this.close());
    else signal?.addEventListener('abort', () => this.close(), { once: true });
  }

  /** @type {(address: string, port: number) => this} */
  #bind(address, port) {
    this.#listener = loopback.listen(this[API], address, port, (endpoint) => this.#accept(endpoint));
    if (!this.#listener) {
      emitSoon('server.listen', this, 'error', systemError('EADDRINUSE', 'listen', { address, port }));
      return this;
    }
    this.#listener.hold.set(this.#refed);
    if (binding('network').visits.length > 0) require('./visits.js').serverStarted(this.#listener.place.port);
    loop.tick('server.listen', () => this.#listener && this.emit('listening'));
    return this;
  }

  /** @param {import('./endpoint.js').End} endpoint */
  #accept(endpoint) {
    if (this.#connections >= (this.maxConnections ?? Infinity)) return this.#drop(endpoint);
    const { Socket, WIRING } = require('./socket.js');
    loop.firstUse('net.Socket', 700);
    const released = () => {
      this.#connections--;
      this.#closeIfDrained();
    };
    const { allowHalfOpen, highWaterMark } = this;
    const socket = new Socket({ allowHalfOpen, highWaterMark, [WIRING]: { api: this[API], endpoint, released } });
    if (this.pauseOnConnect) socket.pause();
    else socket.read(0);
    socket.server = this;
    this.#connections++;
    this.emit('connection', socket);
  }

  /** @param {import('./endpoint.js').End} endpoint */
  #drop(endpoint) {
    const details = Object.create(null);
    for (const side of /** @type {const} */ (['local', 'remote'])) {
      const { address, port, family } = endpoint[side] ?? {};
      Object.assign(details, { [`${side}Address`]: address, [`${side}Port`]: port, [`${side}Family`]: family });
    }
    this.emit('drop', details);
    endpoint.close();
  }

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    const count = this.#connections;
    loop.tick('server.getConnections', () => callback(null, count), callback);
    return this;
  }

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    this.#attempt++;
    if (typeof callback === 'function') {
      const complain = () => callback(codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this.#listener ? callback : complain);
    }
    this.#listener?.close();
    this.#listener = undefined;
    this.#closeIfDrained();
    return this;
  }

  #closeIfDrained() {
    if (!this.#listener && this.#connections === 0) emitSoon('server.close', this, 'close');
  }

  ref() {
    this.#refed = true;
    this.#listener?.hold.set(true);
    return this;
  }

  unref() {
    this.#refed = false;
    this.#listener?.hold.set(false);
    return this;
  }

  /** @type {(error: Error, event: string, socket: any) => void} */
  [REJECTED](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  }

  async [Symbol.asyncDispose]() {
    if (this.#listener) await new Promise((resolve) => this.close(resolve));
  }
}

refusePrinting(Server, 'server');
refuseMembers(Server, 'server', ['_connectionKey', '_connections', '_handle']);

module.exports = { API, REJECTED, Server: callable(Server) };
