// `BroadcastChannel`: a port whose messages go to every other open one of its name in the process.
'use strict';

const { DOMException } = require('../../web/dom-exception.js');
const { codedError } = require('../../web/errors.js');
const { EventTarget, MessageEvent, defineHandler } = require('../../web/event-target.js');
const { Slots, inspectCustom } = require('../../web/interface.js');
const { PORTS, endpoints, portAt } = require('../message-port.js');
const mail = require('./mail.js');
const { pack } = require('./packing.js');
const { processId } = require('./self.js');

const threads = binding('threads');

/** @typedef {{ name: string, from: number, until: number }} Subscription Its times are those of a trace. */

/** @type {InstanceType<typeof mail.Board<[mailbox: number, name: string, time: number, isOpen: boolean]>>} */
const board = new mail.Board(`broadcast ${processId}`);
/** @type {Map<number, Subscription>} */
const subscriptions = new Map();

/** @type {InstanceType<typeof Slots<{ name: string, mailbox: number, port: any, isOpen: boolean }>>} */
const channels = new Slots('BroadcastChannel');

/** The mailboxes that are open under a name now. A thread that has run ahead may have opened more. @param {string} wanted */
function subscribers(wanted) {
  mail.catchUp();
  for (const [mailbox, name, time, isOpen] of board.readNew()) {
    if (isOpen) subscriptions.set(mailbox, { name, from: time, until: Infinity });
    else /** @type {Subscription} */ (subscriptions.get(mailbox)).until = time;
  }
  const now = threads.now();
  return [...subscriptions]
    .filter(([, { name, from, until }]) => name === wanted && from <= now && now < until)
    .map(([mailbox]) => mailbox);
}

/** @param {string} name */
const missing = (name) => codedError(TypeError, 'ERR_MISSING_ARGS', `The "${name}" argument must be specified`);

class BroadcastChannel extends EventTarget {
  /** @param {unknown} name */
  constructor(name) {
    if (arguments.length === 0) throw missing('name');
    super();
    const address = mail.openPair();
    // Nobody has the other end, and so nobody hangs up.
    mail.close(address[1]);
    const port = portAt(address);
    const channel = { name: `${name}`, mailbox: address[0], port, isOpen: true };
    channels.set(this, channel);
    endpoints.of(port).api = 'BroadcastChannel';
    port.on('message', (/** @type {unknown} */ data) => {
      if (channel.isOpen) this.dispatchEvent(new MessageEvent('message', { data }));
    });
    board.post([channel.mailbox, channel.name, threads.now(), true]);
  }

  get name() {
    return channels.of(this).name;
  }

  close() {
    const channel = channels.of(this);
    if (!channel.isOpen) return;
    channel.isOpen = false;
    board.post([channel.mailbox, channel.name, threads.now(), false]);
    channel.port.close();
  }

  /** @param {unknown} message */
  postMessage(message) {
    const { name, mailbox, isOpen } = channels.of(this);
    if (arguments.length === 0) throw missing('message');
    if (!isOpen) throw new DOMException('BroadcastChannel is closed.', rules.closedBroadcastError);
    const text = pack(message, [], PORTS);
    for (const other of subscribers(name)) if (other !== mailbox) mail.send(other, text, 'postMessage');
  }

  ref() {
    channels.of(this).port.ref();
    return this;
  }

  unref() {
    channels.of(this).port.unref();
    return this;
  }

  /** @type {(depth: number, options: any) => unknown} */
  [inspectCustom](depth, options) {
    const { name, isOpen } = channels.of(this);
    return `BroadcastChannel ${require('../../web/inspect.js').inspect({ name, active: isOpen }, options)}`;
  }
}

defineHandler(BroadcastChannel.prototype, 'message');
defineHandler(BroadcastChannel.prototype, 'messageerror');

module.exports = { BroadcastChannel, channels };
