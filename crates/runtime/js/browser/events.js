// A page's kinds of event.
'use strict';

const { complete } = require('./surface.js');
const { now } = require('./tasks.js');

/**
 * @typedef {object} EventState
 * @property {string} type
 * @property {Record<string, any>} fields What its getters give: `bubbles`, `target`, `detail` and so on.
 * @property {object[]} path Empty unless it is being dispatched.
 * @property {boolean} [passive] A passive listener is running.
 * @property {boolean} [stopped]
 * @property {boolean} [silenced] `stopImmediatePropagation` was called.
 */

/** @type {WeakMap<object, EventState>} */
const eventStates = new WeakMap();

/** @param {object} event */
function stateOf(event) {
  const state = eventStates.get(event);
  if (!state) throw new TypeError('Illegal invocation');
  return state;
}

/** @type {(Class: Function, names: string[]) => void} */
function addGetters(Class, names) {
  for (const name of names) {
    /** @this {object} */
    const get = function () {
      return stateOf(this).fields[name];
    };
    Object.defineProperty(Class.prototype, name, { get, enumerable: true, configurable: true });
  }
}

const AT_REST = { target: null, currentTarget: null, eventPhase: 0, defaultPrevented: false, isTrusted: false };

class Event {
  /**
   * @param {unknown} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    if (arguments.length === 0) {
      throw new TypeError("Failed to construct 'Event': 1 argument required, but only 0 present.");
    }
    const flags = { bubbles: !!init?.bubbles, cancelable: !!init?.cancelable, composed: !!init?.composed };
    eventStates.set(this, { type: `${type}`, fields: { ...AT_REST, ...flags }, path: [] });
  }

  get type() {
    return stateOf(this).type;
  }

  /** The clock is read on first use, so that an event alone does not make a run depend on timing. */
  get timeStamp() {
    return (stateOf(this).fields.timeStamp ??= now());
  }

  stopPropagation() {
    stateOf(this).stopped = true;
  }

  stopImmediatePropagation() {
    Object.assign(stateOf(this), { stopped: true, silenced: true });
  }

  preventDefault() {
    const { fields, passive } = stateOf(this);
    fields.defaultPrevented ||= fields.cancelable && !passive;
  }

  composedPath() {
    return [...stateOf(this).path];
  }

  get srcElement() {
    return stateOf(this).fields.target;
  }

  get cancelBubble() {
    return stateOf(this).stopped === true;
  }

  set cancelBubble(value) {
    stateOf(this).stopped ||= Boolean(value);
  }

  /** @type {(depth: number, options: object) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options) {
    const { type, fields } = stateOf(this);
    const shown = { isTrusted: fields.isTrusted, type };
    return `${this.constructor.name} ${require('../web/inspect.js').inspect(shown, options)}`;
  }
}

addGetters(Event, ['bubbles', 'cancelable', 'composed', ...Object.keys(AT_REST)]);
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };
Object.assign(Event, PHASES);
Object.assign(Event.prototype, PHASES);
complete(Event);

/**
 * A kind of event with further fields, which it takes from its constructor's second argument.
 * @type {(name: string, Base: typeof Event, defaults: Record<string, unknown>) => typeof Event}
 */
function kindOfEvent(name, Base, defaults) {
  const Class = class extends Base {
    /**
     * @param {unknown} type
     * @param {any} [init]
     */
    constructor(type, init = undefined) {
      super(type, init);
      const { fields } = stateOf(this);
      for (const key of Object.keys(defaults)) fields[key] = init?.[key] === undefined ? defaults[key] : init[key];
    }
  };
  Object.defineProperty(Class, 'name', { value: name });
  addGetters(Class, Object.keys(defaults));
  complete(Class);
  return Class;
}

const UIEvent = kindOfEvent('UIEvent', Event, { detail: 0 });
const KEYS = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
const MouseEvent = kindOfEvent('MouseEvent', UIEvent, { button: 0, relatedTarget: null, ...KEYS });
const classes = {
  Event,
  UIEvent,
  MouseEvent,
  PointerEvent: kindOfEvent('PointerEvent', MouseEvent, {}),
  CustomEvent: kindOfEvent('CustomEvent', Event, { detail: null }),
  MessageEvent: kindOfEvent('MessageEvent', Event, { data: null, origin: '', source: null, ports: [] }),
  ErrorEvent: kindOfEvent('ErrorEvent', Event, { message: '', filename: '', lineno: 0, colno: 0, error: undefined }),
  PromiseRejectionEvent: kindOfEvent('PromiseRejectionEvent', Event, { promise: undefined, reason: undefined }),
};

/**
 * An event that the browser itself fires.
 * @type {(type: string, init?: object, Class?: typeof Event) => Event}
 */
function trusted(type, init, Class = Event) {
  const event = new Class(type, init);
  stateOf(event).fields.isTrusted = true;
  return event;
}

module.exports = { classes, eventStates, stateOf, trusted };
