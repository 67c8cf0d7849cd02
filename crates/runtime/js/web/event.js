// Event and its subclasses.
'use strict';

const { checkObject } = require('./errors.js');
const { Slots, expose, inspectCustom, needArguments, showAs } = require('./interface.js');

const { now } = binding('loop');

/**
 * @typedef {object} EventState
 * @property {string} type
 * @property {boolean} bubbles
 * @property {boolean} cancelable
 * @property {boolean} composed
 * @property {object | null} target
 * @property {number} [timeStamp]
 * @property {boolean} [trusted]
 * @property {boolean} [dispatching]
 * @property {boolean} [passive] A passive listener is running.
 * @property {boolean} [prevented]
 * @property {boolean} [stopped]
 * @property {boolean} [silenced] `stopImmediatePropagation` was called.
 */

/** @type {InstanceType<typeof Slots<EventState>>} */
const eventSlots = new Slots('Event');

const PHASES = ['NONE', 'CAPTURING_PHASE', 'AT_TARGET', 'BUBBLING_PHASE'];

class Event {
  /**
   * @param {any} type
   * @param {any} [options]
   */
  constructor(type, options = undefined) {
    needArguments(arguments.length, 'type');
    if (options !== undefined && options !== null) checkObject(options, 'options');
    const { bubbles, cancelable, composed } = options ?? {};
    const flags = { bubbles: Boolean(bubbles), cancelable: Boolean(cancelable), composed: Boolean(composed) };
    eventSlots.set(this, { type: `${type}`, ...flags, target: null });
  }

  /** @param {any} type */
  initEvent(type, bubbles = false, cancelable = false) {
    needArguments(arguments.length, 'type');
    const state = eventSlots.of(this);
    if (state.dispatching) return;
    Object.assign(state, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }

  stopPropagation() {
    eventSlots.of(this).stopped = true;
  }

  stopImmediatePropagation() {
    Object.assign(eventSlots.of(this), { stopped: true, silenced: true });
  }

  preventDefault() {
    const state = eventSlots.of(this);
    if (state.cancelable && !state.passive) state.prevented = true;
  }

  composedPath() {
    const { dispatching, target } = eventSlots.of(this);
    return dispatching ? [target] : [];
  }

  get type() {
    return eventSlots.of(this).type;
  }

  get target() {
    return eventSlots.of(this).target;
  }

  get srcElement() {
    return eventSlots.of(this).target;
  }

  get currentTarget() {
    const { dispatching, target } = eventSlots.of(this);
    return dispatching ? target : null;
  }

  get eventPhase() {
    return PHASES.indexOf(eventSlots.of(this).dispatching ? 'AT_TARGET' : 'NONE');
  }

  get bubbles() {
    return eventSlots.of(this).bubbles;
  }

  get cancelable() {
    return eventSlots.of(this).cancelable;
  }

  get composed() {
    return eventSlots.of(this).composed;
  }

  get isTrusted() {
    return eventSlots.get(this)?.trusted === true;
  }

  /** The clock is read on first use, so that an event alone does not make a run depend on timing. */
  get timeStamp() {
    return (eventSlots.of(this).timeStamp ??= now());
  }

  get defaultPrevented() {
    const { cancelable, prevented } = eventSlots.of(this);
    return cancelable && prevented === true;
  }

  get returnValue() {
    return !Reflect.get(Event.prototype, 'defaultPrevented', this);
  }

  set returnValue(value) {
    if (!value) Event.prototype.preventDefault.call(this);
  }

  get cancelBubble() {
    return eventSlots.of(this).stopped === true;
  }

  set cancelBubble(value) {
    eventSlots.of(this).stopped ||= Boolean(value);
  }

  /** @type {(depth: number, options: object) => string} */
  [inspectCustom](depth, options) {
    const { type, defaultPrevented, cancelable, timeStamp } = this;
    return showAs(this, { type, defaultPrevented, cancelable, timeStamp }, depth, options);
  }
}

PHASES.forEach((name, value) => Object.defineProperty(Event, name, { value, enumerable: true }));

/** @type {InstanceType<typeof Slots<{ detail: unknown }>>} */
const customSlots = new Slots('CustomEvent');

class CustomEvent extends Event {
  /**
   * @param {any} type
   * @param {any} [options]
   */
  constructor(type, options = undefined) {
    needArguments(arguments.length, 'type');
    super(type, options);
    customSlots.set(this, { detail: options?.detail ?? null });
  }

  get detail() {
    return customSlots.of(this).detail;
  }
}

/** @type {InstanceType<typeof Slots<Record<string, unknown>>>} */
const messageSlots = new Slots('MessageEvent');

class MessageEvent extends Event {
  /**
   * @param {any} type
   * @param {any} [options]
   */
  constructor(type, options = undefined) {
    super(type, options);
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = options ?? {};
    messageSlots.set(this, { data, origin: `${origin}`, lastEventId: `${lastEventId}`, source, ports: [...ports] });
  }
}

for (const name of ['data', 'origin', 'lastEventId', 'source', 'ports']) {
  Object.defineProperty(MessageEvent.prototype, name, {
    get() {
      return messageSlots.of(this)[name];
    },
    configurable: true,
  });
}

expose(Event, CustomEvent, MessageEvent);

module.exports = { CustomEvent, Event, MessageEvent, eventSlots };
