// `postMessage` and `MessageChannel`. A message is cloned at once, and delivered by a task of its own.
'use strict';

const { dispatch } = require('./dispatch.js');
const { EventTarget, handlerOf, setHandler } = require('./event-target.js');
const { classes, trusted } = require('./events.js');
const { complete, domException, failedTo } = require('./surface.js');
const { queueTask } = require('./tasks.js');

const { refuse } = binding('host');

/**
 * @typedef {object} Port
 * @property {MessagePort} object
 * @property {Port} [other] None once either end is closed.
 * @property {unknown[]} inbox
 * @property {boolean} [isStarted]
 * @property {boolean} [isClosed]
 * @property {number} tasks How many deliveries are queued or running.
 */

/** @type {WeakMap<object, Port>} */
const ports = new WeakMap();
const permit = Symbol('permit');

/** @param {object} object */
const portOf = (object) => /** @type {Port} */ (ports.get(object));

/** @type {(owner: string, message: unknown, transfer: any) => unknown} */
function copyOf(owner, message, transfer) {
  if ((transfer?.transfer ?? transfer)?.length > 0) refuse('postMessage with objects to transfer');
  if (Object(message) !== message && typeof message !== 'symbol') return message;
  if (message instanceof EventTarget) refuse('postMessage of an event target');
  try {
    return require('../web/clone.js').structuredClone(message);
  } catch (/** @type {any} */ error) {
    if (error?.name !== 'DataCloneError') throw error;
    throw domException(failedTo(owner, 'postMessage', error.message), error.name);
  }
}

/**
 * A message that comes to a port at rest wakes it with one task.
 * @param {Port} port
 */
function serve(port) {
  if (port.isStarted && port.tasks === 0 && port.inbox.length > 0) queueDelivery(port);
}

/**
 * The messages that come meanwhile get their tasks only when a delivery ends.
 * @param {Port} port
 */
function queueDelivery(port) {
  port.tasks++;
  queueTask({ api: 'postMessage', name: 'message' }, function* () {
    const data = port.inbox.shift();
    if (!port.isClosed) yield* dispatch(port.object, trusted('message', { data }, classes.MessageEvent));
    port.tasks--;
    while (port.tasks < port.inbox.length) queueDelivery(port);
  });
}

class MessagePort extends EventTarget {
  /** @param {unknown} [key] */
  constructor(key = undefined) {
    if (key !== permit) throw new TypeError("Failed to construct 'MessagePort': Illegal constructor");
    super();
    ports.set(this, { object: this, inbox: [], tasks: 0 });
  }

  /** @type {(message: unknown, transfer?: unknown) => void} */
  postMessage(message, transfer = undefined) {
    const data = copyOf('MessagePort', message, transfer);
    const { other } = portOf(this);
    other?.inbox.push(data);
    if (other) serve(other);
  }

  start() {
    portOf(this).isStarted = true;
    serve(portOf(this));
  }

  close() {
    const port = portOf(this);
    if (port.other) port.other.other = undefined;
    Object.assign(port, { other: undefined, isClosed: true, inbox: [] });
  }

  get onmessage() {
    return handlerOf(this, 'message');
  }

  set onmessage(handler) {
    setHandler(this, 'message', handler);
    MessagePort.prototype.start.call(this);
  }
}

class MessageChannel {
  #ends = [new MessagePort(permit), new MessagePort(permit)];

  constructor() {
    const [one, two] = this.#ends.map(portOf);
    [one.other, two.other] = [two, one];
  }

  get port1() {
    return this.#ends[0];
  }

  get port2() {
    return this.#ends[1];
  }
}

complete(MessagePort);
complete(MessageChannel);

/** @type {(message: unknown, options?: any, transfer?: unknown) => void} */
function postMessage(message, options = undefined, transfer = undefined) {
  const origin = (typeof options === 'string' ? options : options?.targetOrigin) ?? '/';
  if (origin !== '*' && origin !== '/') refuse('postMessage to a named origin');
  const data = copyOf('Window', message, transfer ?? options?.transfer);
  const event = trusted('message', { data, source: globalThis }, classes.MessageEvent);
  // The page has no address.
  Object.defineProperty(event, 'origin', { get: () => refuse("the origin of a window's message") });
  queueTask({ api: 'postMessage', name: 'message' }, () => dispatch(globalThis, event));
}

module.exports = { MessageChannel, MessagePort, postMessage };
