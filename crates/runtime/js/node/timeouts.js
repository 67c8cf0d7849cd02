// `setTimeout`, `setInterval` and `setImmediate`. The core keeps the lists; these are the objects that a program holds.
'use strict';

const context = require('./context.js');
const loop = require('./loop.js');
const { checkCallback } = require('./ticks.js');

const core = binding('loop');
const { offerReceiver } = binding('language');

const { trunc } = Math;

const LONGEST_DELAY = 2 ** 31 - 1;
const kRefed = Symbol('refed');
const kHasPrimitive = Symbol('kHasPrimitive');
const kAsyncId = Symbol('asyncId');
const kTriggerId = Symbol('triggerId');
const kContextFrame = Symbol('kAsyncContextFrame');

/** What `_idlePrev` and `_idleNext` show while a timer waits. */
const LIST = new (class TimersList {
  _idleNext = this;
})();

/** @type {Map<string, Timeout>} The timers that have been turned into numbers. */
const numbered = new Map();
const refedCounts = { Timeout: 0, Immediate: 0 };
const warnedOnce = new Set();
let lastAsyncId = 1;

/** @param {any} timer */
function addContextFrame(timer) {
  if (rules.timersHaveContextFrame) timer[kContextFrame] = undefined;
}

/** @param {any} given */
function coerceDelay(given) {
  const delay = given === undefined ? 1 : given * 1;
  if (delay >= 1 && delay <= LONGEST_DELAY) return delay;
  if (delay > LONGEST_DELAY) warnOfDelay(`${delay} does not fit into a 32-bit signed integer.`, 'Overflow');
  else if (delay < 0) warnOfOddDelay(`${delay} is a negative number.`, 'Negative');
  else if (Number.isNaN(delay)) warnOfOddDelay(`${delay} is not a number.`, 'NaN');
  return 1;
}

/** @type {(fault: string, kind: string) => void} */
function warnOfDelay(fault, kind) {
  require('./process/warnings.js').warn(`${fault}\nTimeout duration was set to 1.`, `Timeout${kind}Warning`);
}

/** @type {(fault: string, kind: string) => void} */
function warnOfOddDelay(fault, kind) {
  if (!rules.warnsOfOddDelays || warnedOnce.has(kind)) return;
  warnedOnce.add(kind);
  warnOfDelay(fault, kind);
}

/** The fields that begin with `_` are Node's, and programs do read and write them. */
class Timeout {
  /** The core's id for the next firing, or 0. */
  #id = 0;
  /** The id of the firing whose callback is running, or 0. It keeps the process alive until the next one is set. */
  #runningId = 0;
  #role;
  #api;
  /** @type {import('./context.js').Scope} */
  #scope;
  /** @type {number} */
  _idleTimeout;
  /** @type {object | null} */
  _idlePrev = null;
  /** @type {object | null} */
  _idleNext = null;
  /** @type {number | null} */
  _idleStart = null;
  /** @type {Function | null} */
  _onTimeout;
  /** @type {unknown[] | undefined} */
  _timerArgs;
  /** @type {number | null} */
  _repeat;
  _destroyed = true;
  [kRefed] = true;
  [kHasPrimitive] = false;
  [kAsyncId] = ++lastAsyncId;
  [kTriggerId] = 1;

  /**
   * @param {Role} role
   * @param {string} api
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} args
   */
  constructor(role, api, callback, delay, args) {
    checkCallback(callback);
    addContextFrame(this);
    this.#role = role;
    this.#api = api;
    this[kRefed] = role !== 'internal';
    this._idleTimeout = coerceDelay(delay);
    this._onTimeout = callback;
    this._timerArgs = args.length > 0 ? args : undefined;
    this._repeat = role === 'interval' ? this._idleTimeout : null;
    this.#arm(false);
  }

  refresh() {
    if (this._idleTimeout >= 0) this.#arm(false);
    return this;
  }

  ref() {
    return #id in this ? this.#setRef(true) : this;
  }

  unref() {
    return #id in this ? this.#setRef(false) : this;
  }

  hasRef() {
    return this[kRefed];
  }

  close() {
    if (!this._onTimeout) return this;
    this._onTimeout = null;
    if (this._destroyed) return this;
    if (this.#id !== 0) loop.cancel(this.#id);
    else if (this[kRefed]) core.clearRunningTimer(Math.trunc(this._idleTimeout));
    this.#leaveList();
    this.#setDestroyed(true);
    this._idleTimeout = -1;
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    if (!this[kHasPrimitive]) numbered.set(`${this[kAsyncId]}`, this);
    this[kHasPrimitive] = true;
    return this[kAsyncId];
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    // The start is filled in only here: a run that never shows it does not depend on the clock.
    const now = loop.nowMillis();
    this._idleStart = (core.timerDue(this.#id) ?? now) - Math.max(Math.trunc(this._idleTimeout), 0);
    return inspect(this, { ...options, depth: 0, customInspect: false });
  }

  /** @param {boolean} fromLastFiring */
  #arm(fromLastFiring) {
    const replaced = this.#id;
    if (this._destroyed) this.#scope = context.capture();
    const role = this._repeat ? 'interval' : this.#role;
    const delay = trunc(this._idleTimeout);
    if (replaced === 0 && this.#runningId === 0 && !fromLastFiring && this[kRefed]) {
      this.#id = core.newTimer(role, this.#api, this._onTimeout, delay);
    } else {
      this.#id = core.timer({
        role,
        api: this.#api,
        callback: this._onTimeout,
        delay,
        refed: this[kRefed],
        fromLastFiring,
        replaces: replaced || undefined,
        follows: this.#runningId || undefined,
      });
      this.#runningId = 0;
      if (replaced !== 0) loop.forget(replaced);
    }
    loop.keep(this.#id, () => this.#fire());
    this._idlePrev = this._idleNext = LIST;
    this.#setDestroyed(false);
  }

  #fire() {
    context.enter(this.#scope);
    this.#runningId = this.#id;
    this.#leaveList();
    if (!this._onTimeout) return this.#setDestroyed(true);
    const repeats = Boolean(this._repeat);
    if (repeats) core.markBeat();
    let returned = false;
    try {
      offerReceiver(this);
      Reflect.apply(this._onTimeout, this, this._timerArgs ?? []);
      returned = true;
    } finally {
      if (this._repeat && this._idleTimeout !== -1 && (returned || rules.intervalSurvivesThrow)) {
        this._idleTimeout = this._repeat;
        this.#arm(repeats);
      } else if (this.#id === 0) {
        this.#setDestroyed(true);
      }
    }
  }

  #leaveList() {
    this.#id = 0;
    this._idlePrev = this._idleNext = null;
  }

  /** @param {boolean} destroyed */
  #setDestroyed(destroyed) {
    if (destroyed === this._destroyed) return;
    this._destroyed = destroyed;
    if (this[kRefed]) refedCounts.Timeout += destroyed ? -1 : 1;
    if (!destroyed) return;
    if (this[kHasPrimitive]) numbered.delete(`${this[kAsyncId]}`);
    if (this.#runningId !== 0) core.setRef(this.#runningId, false);
    this.#runningId = 0;
  }

  /** @param {boolean} refed */
  #setRef(refed) {
    if (refed !== this[kRefed] && !this._destroyed) {
      refedCounts.Timeout += refed ? 1 : -1;
      core.setRef(this.#id || this.#runningId, refed);
    }
    this[kRefed] = refed;
    return this;
  }
}

class Immediate {
  #id;
  _idleNext = null;
  _idlePrev = null;
  /** @type {Function | null} */
  _onImmediate;
  /** @type {unknown[] | undefined} */
  _argv;
  _destroyed = false;
  /** @type {boolean | null} Null once it has run or been cleared. */
  [kRefed] = true;
  [kAsyncId] = ++lastAsyncId;
  [kTriggerId] = 1;

  /**
   * @param {Role} role
   * @param {string} api
   * @param {Function} callback
   * @param {unknown[]} args
   */
  constructor(role, api, callback, args) {
    checkCallback(callback);
    addContextFrame(this);
    this._onImmediate = callback;
    this._argv = args.length > 0 ? args : undefined;
    this.#id = loop.keep(core.immediate(role, api, callback), () => this.#fire());
    refedCounts.Immediate++;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  hasRef() {
    return this[kRefed] === true;
  }

  [Symbol.dispose]() {
    if (this._destroyed) return;
    loop.cancel(this.#id);
    this.#retire();
    this._onImmediate = null;
  }

  #fire() {
    this.#retire();
    try {
      offerReceiver(this);
      Reflect.apply(/** @type {Function} */ (this._onImmediate), this, this._argv ?? []);
    } finally {
      this._onImmediate = null;
    }
  }

  #retire() {
    if (this[kRefed]) refedCounts.Immediate--;
    this[kRefed] = null;
    this._destroyed = true;
  }

  /** @param {boolean} refed */
  #setRef(refed) {
    if (this[kRefed] === !refed) {
      this[kRefed] = refed;
      refedCounts.Immediate += refed ? 1 : -1;
      core.setRef(this.#id, refed);
    }
    return this;
  }
}

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
function setTimeout(callback, delay, ...args) {
  return new Timeout('callback', 'setTimeout', callback, delay, args);
}

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
function setInterval(callback, delay, ...args) {
  return new Timeout('interval', 'setInterval', callback, delay, args);
}

/** @type {(callback: Function, ...args: unknown[]) => Immediate} */
function setImmediate(callback, ...args) {
  return new Immediate('callback', 'setImmediate', callback, args);
}

/**
 * A timeout of the library's own, which the trace names after `api`. It does not keep the loop alive.
 * @type {(api: string, callback: () => void, delay: number) => Timeout}
 */
const setOwnTimeout = (api, callback, delay) => new Timeout('internal', api, callback, delay, []);

/**
 * An immediate of the library's own, which the trace names after `api`.
 * @type {(api: string, callback: () => void) => Immediate}
 */
const setOwnImmediate = (api, callback) => new Immediate('internal', api, callback, []);

/** @param {unknown} timer */
function clearTimeout(timer) {
  const found = typeof timer === 'number' || typeof timer === 'string' ? numbered.get(`${timer}`) : timer;
  if (found instanceof Timeout) Timeout.prototype.close.call(found);
}

/** @param {unknown} timer */
function clearInterval(timer) {
  clearTimeout(timer);
}

/** @param {unknown} immediate */
function clearImmediate(immediate) {
  if (immediate instanceof Immediate) immediate[Symbol.dispose]();
}

/** The timers' entries in `process.getActiveResourcesInfo()`. */
const activeTimers = () => Object.entries(refedCounts).flatMap(([kind, count]) => Array(count).fill(kind));

module.exports = {
  activeTimers,
  clearImmediate,
  clearInterval,
  clearTimeout,
  setImmediate,
  setInterval,
  setOwnImmediate,
  setOwnTimeout,
  setTimeout,
};
