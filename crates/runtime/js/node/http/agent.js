// `http.Agent`: the pool of a client's sockets.
'use strict';

const EventEmitter = require('../builtins/events.js');
const { invalidArgValue } = require('../../web/errors.js');
const context = require('../context.js');
const { callable, readPlaceArguments, refuseOptions, refusePrinting } = require('../net/shared.js');
const { refuse, refuseMembers } = require('../../language/unmodelled.js');
const { keepAliveHint } = require('./fields.js');

/** @typedef {Record<string, any>} Options */
/** @typedef {Record<string, any[]>} Lists Sockets or requests, by the name of where they go. */

/** The request that a socket is serving, or served last. @type {WeakMap<object, any>} */
const requestOn = new WeakMap();

/** @type {(lists: Lists, name: string, item: unknown) => void} */
function add(lists, name, item) {
  (lists[name] ??= []).push(item);
}

/** @type {(lists: Lists, name: string, item: unknown) => void} */
function remove(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index >= 0) lists[name].splice(index, 1);
  if (lists[name]?.length === 0) delete lists[name];
}

/** An idle socket's error has nobody to go to. */
const ignoreError = () => {};

class Agent extends EventEmitter {
  static defaultMaxSockets = Infinity;

  /** @type {Lists} */
  requests = Object.create(null);
  /** @type {Lists} */
  sockets = Object.create(null);
  /** @type {Lists} */
  freeSockets = Object.create(null);
  totalSocketCount = 0;
  /** The options of the requests that wait. @type {WeakMap<object, Options>} */
  #wanted = new WeakMap();
  /** Their async contexts. @type {WeakMap<object, import('../context.js').Scope>} */
  #scopes = new WeakMap();

  /** @param {Options} [options] */
  constructor(options) {
    super();
    /** @type {Options} */
    const given = (this.options = Object.assign(Object.create(null), options, { path: null }));
    refuseOptions(given, 'http.Agent', ['proxyEnv', 'agentKeepAliveTimeoutBuffer']);
    given.noDelay ??= true;
    this.defaultPort = given.defaultPort || 80;
    this.protocol = given.protocol || 'http:';
    this.keepAlive = given.keepAlive || false;
    this.keepAliveMsecs = given.keepAliveMsecs || 1000;
    this.maxSockets = given.maxSockets || Agent.defaultMaxSockets;
    this.maxFreeSockets = given.maxFreeSockets || 256;
    this.maxTotalSockets = given.maxTotalSockets ?? Infinity;
    this.scheduling = given.scheduling || 'lifo';
    if (this.scheduling !== 'lifo' && this.scheduling !== 'fifo') {
      throw invalidArgValue('scheduling', this.scheduling, "must be one of: 'fifo', 'lifo'");
    }
    this.on('free', (/** @type {any} */ socket, /** @type {Options} */ where) => this.#freed(socket, where));
  }

  /** @param {Options} [options] */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const name = `${host || 'localhost'}:${port || ''}:${localAddress || ''}`;
    return name + (family === 4 || family === 6 ? `:${family}` : '') + (socketPath ? `:${socketPath}` : '');
  }

  /** @param {any[]} args */
  createConnection(...args) {
    const [options, callback] = readPlaceArguments(args);
    const { WIRING, connect } = require('../net/socket.js');
    const protocol = this.protocol ?? 'http:';
    const wiring = { api: `${protocol.slice(0, -1)}.request`, protocol };
    return connect({ ...options, [WIRING]: wiring }, callback);
  }

  /** @type {(request: any, options: Options) => void} */
  addRequest(request, requestOptions) {
    if (typeof requestOptions === 'string') refuse('agent.addRequest with a host and a port');
    // A subclass's own `createSocket` would never be called.
    for (let kind = this; kind && kind !== Agent.prototype; kind = Object.getPrototypeOf(kind)) {
      if (Object.hasOwn(kind, 'createSocket')) refuse('agent.createSocket');
    }
    /** @type {Options} */
    const options = { ...requestOptions, ...this.options };
    const name = this.getName(options);
    const idle = (this.freeSockets[name] ?? []).filter((socket) => !socket.destroyed);
    const socket = idle.at(this.scheduling === 'fifo' ? 0 : -1);
    if (socket) {
      remove(this.freeSockets, name, socket);
      add(this.sockets, name, socket);
      this.reuseSocket(socket, request);
      this.#hand(socket, request);
    } else if ((this.sockets[name]?.length ?? 0) < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.#open(request, options, (opened) => this.#hand(opened, request));
    } else {
      this.#wanted.set(request, options);
      this.#scopes.set(request, context.capture());
      add(this.requests, name, request);
    }
  }

  /** @type {(socket: any, request: any) => void} */
  #hand(socket, request) {
    if (requestOn.has(socket)) socket[require('../net/socket.js').WIRING]?.rescope?.();
    requestOn.set(socket, request);
    request.onSocket(socket);
    if (request.timeout !== undefined && request.timeout !== (this.options.timeout || 0))
      socket.setTimeout(request.timeout);
  }

  /** @type {(request: any, options: Options, use: (socket: any) => void) => void} */
  #open(request, options, use) {
    let settled = false;
    /** @type {(error: Error | null, socket?: any) => void} */
    const settle = (error, socket) => {
      if (settled) return;
      settled = true;
      if (error) return request.onSocket(undefined, error);
      this.#adopt(socket, options);
      use(socket);
    };
    const socket = this.createConnection({ ...options, timeout: request.timeout || options.timeout }, settle);
    if (socket) settle(null, socket);
  }

  /** @type {(socket: any, options: Options) => void} */
  #adopt(socket, options) {
    const name = this.getName(options);
    add(this.sockets, name, socket);
    this.totalSocketCount++;
    const release = () => {
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
      this.totalSocketCount--;
      remove(this.sockets, name, socket);
      remove(this.freeSockets, name, socket);
      this.#openForWaiting(name);
    };
    const listeners = Object.entries({
      free: () => this.emit('free', socket, options),
      timeout: () => this.freeSockets[name]?.includes(socket) && socket.destroy(),
      close: release,
      agentRemove: release,
    });
    for (const [event, listener] of listeners) socket.on(event, listener);
  }

  /**
   * A place has come free: the first request for the same host takes it, or else one that only the total held back.
   * @param {string} name
   */
  #openForWaiting(name) {
    const [other] = Object.keys(this.requests);
    const request = (this.requests[name] ?? (this.sockets[other] ? undefined : this.requests[other]))?.[0];
    if (request)
      this.#open(request, /** @type {Options} */ (this.#wanted.get(request)), (socket) => socket.emit('free'));
  }

  /** @type {(socket: any, options: Options) => void} */
  #freed(socket, options) {
    const name = this.getName(options);
    const next = this.requests[name]?.[0];
    if (socket.writable && next) {
      remove(this.requests, name, next);
      return context.within(this.#scopes.get(next), () => this.#hand(socket, next));
    }
    const idle = this.freeSockets[name]?.length ?? 0;
    const hasRoom = idle < this.maxFreeSockets && idle + (this.sockets[name]?.length ?? 0) <= this.maxSockets;
    const wanted = socket.writable && this.keepAlive && requestOn.get(socket)?.shouldKeepAlive;
    if (!wanted || !hasRoom || !this.keepSocketAlive(socket)) return void socket.destroy();
    remove(this.sockets, name, socket);
    add(this.freeSockets, name, socket);
    socket.on('error', ignoreError);
    this.#openForWaiting(name);
  }

  /**
   * Idles a socket until a little before the server said that it would close it.
   * @param {any} socket
   */
  keepSocketAlive(socket) {
    socket.unref();
    const hint =
      rules.keepAliveMarginMs > 0 ? keepAliveHint(requestOn.get(socket)?.res?.headers['keep-alive']) : undefined;
    const allowed = (hint ?? Infinity) - rules.keepAliveMarginMs;
    if (allowed <= 0) return false;
    const timeout = Math.min(this.options.timeout || 0, allowed);
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return true;
  }

  /** @type {(socket: any, request: any) => void} */
  reuseSocket(socket, request) {
    socket.removeListener('error', ignoreError);
    request.reusedSocket = true;
    socket.ref();
  }

  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  }
}

refusePrinting(Agent, 'http.Agent');
refuseMembers(Agent, 'agent', ['createSocket', 'removeSocket']);

const globalAgentOptions = rules.defaultKeepAlive ? { keepAlive: true, scheduling: 'lifo', timeout: 5000 } : {};

/** Holds the `http` module once it has loaded, since a program may replace its `globalAgent`. */
const defaultAgentOwner = { module: /** @type {{ globalAgent?: Agent }} */ ({}) };

module.exports = { Agent: callable(Agent), defaultAgentOwner, globalAgentOptions };
