// The machine's loopback interface: its ports, who listens on them, and connecting.
'use strict';

const context = require('../context.js');
const loop = require('../loop.js');
const { placeOf, systemError, unmapped } = require('./address.js');
const { Descriptor } = require('./descriptor.js');
const { Endpoint } = require('./endpoint.js');

/** @typedef {import('./endpoint.js').End} End */

const network = binding('network');

/** Linux's range of ephemeral ports. */
const FIRST_FREE_PORT = 32768;
const FREE_PORTS = 28232;
const CONNECT_MICROS = 90;
const ACCEPT_MICROS = 70;

/** @type {Set<Listener>} */
const listeners = new Set();
/** Every port that the program has listened on. None of them can be a real server's. */
const ownPorts = new Set();
let lastPort = 0;
loop.shared.ownPorts = () => [...listeners].map(({ place }) => place.port);

function freePort() {
  lastPort ||= FIRST_FREE_PORT + Math.floor(binding('host').libraryRandom() * FREE_PORTS);
  do lastPort = FIRST_FREE_PORT + ((lastPort - FIRST_FREE_PORT + 2) % FREE_PORTS);
  while (ownPorts.has(lastPort));
  return lastPort;
}

/**
 * Whether a server bound to `bound` takes connections to `address`.
 * @type {(bound: string, address: string) => boolean}
 */
const covers = (bound, address) =>
  bound === address || bound === '::' || (bound === '0.0.0.0' && !address.includes(':'));

class Listener {
  #descriptor = new Descriptor();
  /** @type {End[]} */
  #backlog = [];
  #acceptQueued = false;

  /**
   * @param {string} api
   * @param {import('./address.js').Place} place
   * @param {(endpoint: End) => void} onConnection
   */
  constructor(api, place, onConnection) {
    this.api = api;
    this.place = place;
    this.onConnection = onConnection;
    this.hold = new loop.Hold('server', String(place.port));
    this.#descriptor.watch();
  }

  /**
   * Completes the handshake, and gives the server's end, which waits to be accepted.
   * @param {import('./endpoint.js').Peer} client
   * @param {string} address
   * @param {number} clientPort
   */
  admit(client, address, clientPort) {
    const prefix = this.place.address === '::' && !address.includes(':') ? '::ffff:' : '';
    const endpoint = new Endpoint(this.api);
    endpoint.peer = client;
    endpoint.local = placeOf(prefix + address, this.place.port);
    endpoint.remote = placeOf(prefix + sourceFor(address), clientPort);
    this.#backlog.push(endpoint);
    this.#queueAccept('ready');
    return endpoint;
  }

  close() {
    listeners.delete(this);
    loop.shared.ports?.note(this.place.port, false);
    if (!listenerAt(this.place.port)) network.noteClosed(this.place.port);
    this.#descriptor.close();
    for (const endpoint of this.#backlog.splice(0)) endpoint.close(undefined, true);
    loop.closing({ api: this.api, name: 'close' }, () => this.hold.set(false));
  }

  /** @param {'ready' | 'again'} when */
  #queueAccept(when) {
    if (this.#acceptQueued || this.#backlog.length === 0) return;
    this.#acceptQueued = true;
    this.#descriptor[when]({ api: this.api, name: 'connection' }, () => {
      const [endpoint] = this.#backlog.splice(0, 1);
      this.#acceptQueued = false;
      this.#queueAccept(rules.acceptsWholeBacklog ? 'again' : 'ready');
      loop.spend(ACCEPT_MICROS);
      endpoint.descriptor.scope = context.capture();
      this.onConnection(endpoint);
    });
  }
}

/** @param {string} address */
const sourceFor = (address) => (address.includes(':') ? '::1' : '127.0.0.1');

/**
 * Gives a listener, or undefined if the port is taken.
 * @param {string} api
 * @param {string} address
 * @param {number} port
 * @param {(endpoint: End) => void} onConnection
 */
function listen(api, address, port, onConnection) {
  for (const { place } of listeners) {
    if (place.port === port && (covers(place.address, address) || covers(address, place.address))) return undefined;
  }
  if (loop.shared.ports?.isListening(port))
    binding('host').refuse('listening on the port of another thread or process');
  const listener = new Listener(api, placeOf(address, port || freePort()), onConnection);
  listeners.add(listener);
  ownPorts.add(listener.place.port);
  loop.shared.ports?.note(listener.place.port, true);
  network.noteListening(listener.place.port);
  return listener;
}

/** @type {(port: number, address?: string) => Listener | undefined} */
function listenerAt(port, address) {
  if (loop.shared.ports?.isListening(port)) binding('host').refuse('a connection to another thread or process');
  return [...listeners].find(({ place }) => place.port === port && (!address || covers(place.address, address)));
}

/**
 * The kernel connects at once, and the client learns the result in poll.
 * @param {End} endpoint
 * @param {string} address
 * @param {number} port
 * @param {(error?: Error) => void} done
 */
function connect(endpoint, address, port, done) {
  const target = address === '0.0.0.0' || address === '::' ? sourceFor(address) : unmapped(address);
  const listener = listenerAt(port, target);
  loop.spend(CONNECT_MICROS);
  endpoint.local = placeOf(sourceFor(target), freePort());
  endpoint.remote = placeOf(target, port);
  endpoint.peer = listener?.admit(endpoint, target, endpoint.local.port) ?? null;
  awaitConnection(endpoint, listener ? 'connect' : 'error', () => {
    if (!listener) done(systemError('ECONNREFUSED', 'connect', { address, port }));
    else done(endpoint.wasReset ? systemError('ECONNRESET', 'connect', { address, port }) : undefined);
  });
}

/** @type {(endpoint: End, name: string, done: () => void) => void} */
function awaitConnection(endpoint, name, done) {
  endpoint.setConnecting(true);
  endpoint.descriptor.watch();
  endpoint.descriptor.ready({ api: endpoint.api, name }, () => {
    endpoint.setConnecting(false);
    done();
  });
}

module.exports = { Listener, awaitConnection, connect, freePort, listen, listenerAt, ownPorts };
