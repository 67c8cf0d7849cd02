// MessageChannel and MessagePort.
'use strict';

const { checkType, codedError } = require('../web/errors.js');
const { CustomEvent, Event, EventTarget, MessageEvent } = require('../web/event-target.js');
const { defineHandler, notify, registries, wantsValue } = require('../web/event-target.js');
const context = require('./context.js');
const loop = require('./loop.js');
const { Slots, inspectCustom, permit } = require('../web/interface.js');

/** Where `MessageEvent` lives in the `fetch` library, the first one loads that library. */
const FETCH_LIBRARY_MICROS = 15000;
/** Follows the last message of a port whose peer has closed. */
const HANG_UP = Symbol('hang up');

let portsMade = 0;

loop.firstUse('MessageChannel', 2000);

const mail = () => require('./threads/mail.js');
const packing = () => require('./threads/packing.js');

/**
 * A message that may have crossed threads has a `post`, and is unpacked only as it is delivered. `id` is set while the
 * loop holds its delivery.
 * @typedef {{ value?: unknown, post?: import('./threads/mail.js').Post, id?: number }} Letter
 */

/** Poll serves ports in the order of their numbers. */
function openPortNumber() {
  loop.openPort(portsMade);
  return portsMade++;
}

/** One end of a channel: the inbox and the handle behind a MessagePort. */
class Endpoint {
  number = openPortNumber();
  /** What the trace calls it. */
  api = 'MessagePort';
  /** @type {{ set(alive: boolean): void }} */
  hold = new loop.Hold('port');
  scope = context.capture();
  /** @type {Set<Letter>} */
  inbox = new Set();
  /** @type {Endpoint | undefined} */
  peer;
  /** Its own mailbox and its peer's, once either end may be in another thread. @type {[number, number] | undefined} */
  address;
  /** @type {'open' | 'closing' | 'closed'} */
  state = 'open';
  refed = false;
  started = false;
  listening = false;
  /** Poll is working through the inbox, and finishes it even if the port is closed meanwhile. */
  serving = false;

  /** @param {MessagePort} port */
  constructor(port) {
    this.port = port;
  }

  /** @param {boolean} refed */
  setRef(refed) {
    if (this.state === 'closed') return;
    this.refed = refed;
    this.hold.set(refed);
  }

  /** @param {boolean} started */
  setStarted(started) {
    this.started = started;
    this.withdraw();
    for (const letter of this.inbox) this.offer(letter);
  }

  /** The first listener for `message` starts the port and refs it. Removing the last one undoes both. */
  listenersChanged() {
    const { byType, handlers } = registries.of(this.port);
    const emptyHandler = 'message' in handlers && typeof handlers.message !== 'function';
    const listening = (byType.get('message')?.size ?? 0) > Number(emptyHandler);
    if (listening === this.listening) return;
    this.listening = listening;
    this.setRef(listening);
    this.setStarted(listening);
  }

  /** @param {[own: number, peer: number]} address */
  connect(address) {
    this.address = address;
    this.peer = undefined;
    mail().claim(address[0], (post) => this.receive(post.text === '' ? { value: HANG_UP } : { post }));
  }

  /** Closes this end without a word to its peer, and gives what another thread needs to open it again. */
  moveOut() {
    const { peer } = this;
    if (!this.address) {
      const [own, other] = mail().openPair();
      if (peer?.state !== 'closed') peer?.connect([other, own]);
      this.connect([own, other]);
    }
    const address = /** @type {[number, number]} */ (this.address);
    const textOf = (/** @type {Letter} */ { value, post }) =>
      post?.text ?? (value === HANG_UP ? '' : packing().pack(value, [], PORTS));
    const texts = [...this.inbox].map(textOf);
    mail().release(address[0]);
    this.withdraw();
    this.inbox.clear();
    this.address = undefined;
    this.close();
    return { address, texts };
  }

  /** Takes the next message out of turn. */
  take() {
    if (this.address && this.state === 'open') mail().collect(this.address[0]);
    const [letter] = this.inbox;
    if (!letter || letter.value === HANG_UP) return undefined;
    this.inbox.delete(letter);
    if (letter.id !== undefined) loop.cancel(letter.id);
    const [next] = this.inbox;
    if (next && next.id === undefined) this.offer(next);
    return open(letter);
  }

  /** @param {Letter} letter */
  receive(letter) {
    this.inbox.add(letter);
    this.offer(letter);
  }

  /**
   * Hands a letter to the loop. A port that is not started takes only a hang-up with nothing before it.
   * @param {Letter} letter
   */
  offer(letter) {
    const hangUp = letter.value === HANG_UP;
    if (this.state !== 'open' && !this.serving) return;
    if (!this.started && !(hangUp && this.inbox.size === 1)) return;
    const info = { api: this.api, name: hangUp ? 'end' : 'message' };
    letter.id = loop.message(info, this.number, () => this.deliver(letter));
    if (letter.post) mail().noteDelivery(letter.id, letter.post);
  }

  withdraw() {
    for (const letter of this.inbox) {
      if (letter.id !== undefined) loop.cancel(letter.id);
      letter.id = undefined;
    }
  }

  /** @param {Letter} letter */
  deliver(letter) {
    context.enter(this.scope);
    this.inbox.delete(letter);
    this.serving = true;
    if (letter.value === HANG_UP) {
      this.close();
      loop.skipDrain();
    } else {
      const { value, ports } = open(letter);
      emit(this.port, 'message', value, ports);
    }
    this.serving = this.started && this.inbox.size > 0;
  }

  close() {
    if (this.state !== 'open') return;
    this.state = 'closing';
    if (!this.serving) this.withdraw();
    loop.closing({ api: this.api, name: 'close' }, () => {
      context.enter(this.scope);
      this.state = 'closed';
      this.hold.set(false);
      this.refed = this.serving = false;
      this.withdraw();
      loop.closePort(this.number);
      this.peer?.receive({ value: HANG_UP });
      if (this.address) mail().hangUp(this.address, 'port.close');
      this.port.dispatchEvent(new Event('close'));
    });
  }
}

/** @type {InstanceType<typeof Slots<Endpoint>>} */
const endpoints = new Slots('MessagePort');

/**
 * A new port for an address.
 * @param {[own: number, peer: number]} address
 * @param {string[]} [texts] The messages that it has brought along.
 */
function portAt(address, texts = []) {
  const port = new MessagePort(permit);
  const endpoint = endpoints.of(port);
  for (const text of texts) endpoint.receive(text === '' ? { value: HANG_UP } : { post: mail().ownPost(text) });
  endpoint.connect(address);
  return port;
}

/** @type {import('./threads/packing.js').Ports} */
const PORTS = {
  has: (value) => endpoints.has(Object(value)),
  isOpen: (port) => endpoints.of(port).state === 'open',
  moveOut: (port) => endpoints.of(port).moveOut(),
  moveIn: ({ address, texts }) => portAt(address, texts),
};

/** @type {(letter: Letter) => { value: any, ports: object[] }} */
const open = ({ value, post }) => (post ? packing().unpack(post.text, PORTS) : { value, ports: [] });

/** @type {(port: MessagePort, type: string, value: unknown, ports?: object[]) => void} */
function emit(port, type, value, ports = []) {
  notify(port, type, value, () => {
    if (type !== 'message' && type !== 'messageerror') return new CustomEvent(type, { detail: value });
    if (rules.messageEventLoadsFetch) loop.firstUse('MessageEvent', FETCH_LIBRARY_MICROS);
    return new MessageEvent(type, { data: value, ports });
  });
}

/** @param {any} options A list, or an object with one as `transfer`. */
function transferList(options) {
  /** @param {string} name */
  const invalid = (name) =>
    codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `Optional ${name} argument must be an iterable`);
  if (options === undefined || options === null) return [];
  if (Object(options) !== options) throw invalid('transferList');
  if (options[Symbol.iterator]) return [...options];
  const { transfer = [] } = options;
  try {
    return [...transfer];
  } catch {
    throw invalid('options.transfer');
  }
}

/** An event target that also has the common methods of an emitter. */
class MessagePort extends EventTarget {
  /** @param {unknown} [key] */
  constructor(key = undefined) {
    if (key !== permit) throw codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
    super();
    const endpoint = new Endpoint(this);
    endpoints.set(this, endpoint);
    registries.of(this).changed = (type) => type === 'message' && endpoint.listenersChanged();
  }

  /** @type {(value: unknown, options?: any) => void} */
  postMessage(value, options) {
    const endpoint = endpoints.of(this);
    const { state, peer, address } = endpoint;
    if (arguments.length === 0) {
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    }
    const transfer = transferList(options);
    if (address || transfer.some((item) => endpoints.has(item))) {
      if (transfer.includes(this)) throw require('../web/clone.js').cloneError('Transfer list contains source port');
      if (peer && transfer.includes(peer.port)) binding('host').refuse('posting a MessagePort to itself');
      const text = packing().pack(value, transfer, PORTS);
      if (state === 'open' && address) mail().send(address[1], text, 'postMessage');
      else if (state === 'open') peer?.receive({ post: mail().ownPost(text) });
      return;
    }
    const primitive = Object(value) !== value && typeof value !== 'symbol' && transfer.length === 0;
    const copy = primitive ? value : require('../web/clone.js').structuredClone(value, { transfer });
    if (state === 'open') peer?.receive({ value: copy });
  }

  start() {
    const endpoint = endpoints.of(this);
    if (!endpoint.started) endpoint.setStarted(true);
  }

  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    endpoints.of(this).close();
  }

  ref() {
    endpoints.of(this).setRef(true);
  }

  unref() {
    endpoints.of(this).setRef(false);
  }

  hasRef() {
    return endpoints.of(this).refed;
  }

  /** @type {(type: string, listener: unknown) => this} */
  on(type, listener) {
    this.addEventListener(type, listener, { [wantsValue]: true });
    return this;
  }

  /** @type {(type: string, listener: unknown) => this} */
  once(type, listener) {
    this.addEventListener(type, listener, { once: true, [wantsValue]: true });
    return this;
  }

  /** @type {(type: string, listener: unknown, options?: object) => this} */
  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  /**
   * As in Node, this leaves the port started and ref'd.
   * @param {string} [type]
   */
  removeAllListeners(type) {
    const { byType } = registries.of(this);
    if (type === undefined) byType.clear();
    else byType.delete(String(type));
    return this;
  }

  /** @type {(type: string, value: unknown) => boolean} */
  emit(type, value) {
    checkType(type, 'string', 'type');
    const heard = this.listenerCount(type) > 0;
    emit(this, type, value);
    return heard;
  }

  /** @param {string} type */
  listenerCount(type) {
    return registries.of(this).byType.get(String(type))?.size ?? 0;
  }

  eventNames() {
    return [...registries.of(this).byType.keys()];
  }

  getMaxListeners() {
    return registries.of(this).limit;
  }

  /** @param {number} limit */
  setMaxListeners(limit) {
    require('./events/helpers.js').checkLimit(limit, 'setMaxListeners');
    Object.assign(registries.of(this), { limit, warned: false });
  }

  [inspectCustom]() {
    const { state, refed } = endpoints.of(this);
    const shown = state === 'closed' ? 'active: false' : `active: true, refed: ${refed}`;
    return `MessagePort [EventTarget] { ${shown} }`;
  }
}

const { on, off } = MessagePort.prototype;
Object.assign(MessagePort.prototype, { addListener: on, removeListener: off });
defineHandler(MessagePort.prototype, 'message');
defineHandler(MessagePort.prototype, 'messageerror');

class MessageChannel {
  port1 = new MessagePort(permit);
  port2 = new MessagePort(permit);

  constructor() {
    const [first, second] = [endpoints.of(this.port1), endpoints.of(this.port2)];
    first.peer = second;
    second.peer = first;
  }
}

module.exports = { MessageChannel, MessagePort, PORTS, emit, endpoints, openPortNumber, portAt, transferList };
