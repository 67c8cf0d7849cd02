// `mock.timers`: timers and dates on a clock that moves only when a test says so.
'use strict';

const { AbortError, checkSignal, checkType, codedError, invalidArgValue } = require('../../web/errors.js');
const timers = require('../builtins/timers.js');
const promised = require('../builtins/timers/promises.js');

const APIS = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait'];
const LONGEST_DELAY = 2 ** 31 - 1;
/** An immediate is due before a timeout of no delay. */
const IMMEDIATE_DELAY = -1;

let hasWarned = !rules.mockTimersAreExperimental;

/** @param {string} message */
const invalidState = (message) => codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${message}`);

/** @param {any} time */
function checkTime(time) {
  checkType(time, 'number', 'time');
  if (time < 0) throw invalidArgValue('time', 'positive integer', `${time}`);
}

class Clock {
  /** In the order in which they were set. @type {Set<Timeout>} */
  waiting = new Set();
  now = 0;

  /** @type {(callback: Function, delay: any, args?: unknown[], repeats?: boolean) => Timeout} */
  set(callback, delay, args = [], repeats = false) {
    const ms = delay > LONGEST_DELAY ? 1 : Number(delay) || 0;
    const timer = new Timeout(
      this,
      this.now + ms,
      () => Reflect.apply(callback, undefined, args),
      repeats ? ms : undefined,
    );
    this.waiting.add(timer);
    return timer;
  }

  /** @param {any} timer */
  clear(timer) {
    if (timer?.isRunning && !rules.mockIntervalCanClearItself) return;
    this.waiting.delete(timer);
  }

  /** The clock is at the end of the stretch for every callback in it. @param {number} time */
  advance(time) {
    this.now += time;
    for (let timer = this.#firstDue(); timer; timer = this.#firstDue()) {
      timer.isRunning = true;
      try {
        timer.callback();
      } finally {
        timer.isRunning = false;
      }
      if (timer.interval === undefined) this.waiting.delete(timer);
      else timer.runAt += timer.interval;
    }
  }

  #firstDue() {
    let first;
    for (const timer of this.waiting) {
      if (!timer.isRunning && timer.runAt <= this.now && !(first && first.runAt <= timer.runAt)) first = timer;
    }
    return first;
  }
}

class Timeout {
  #clock;
  isRunning = false;

  /**
   * @param {Clock} clock
   * @param {number} runAt
   * @param {() => void} callback
   * @param {number | undefined} interval
   */
  constructor(clock, runAt, callback, interval) {
    this.#clock = clock;
    this.runAt = runAt;
    this.callback = callback;
    this.interval = interval;
  }

  hasRef() {
    return true;
  }

  ref() {
    return this;
  }

  unref() {
    return this;
  }

  refresh() {
    return this;
  }

  close() {
    this.#clock.clear(this);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }
}

/** @type {(clock: Clock, delay: unknown, value: unknown, options?: { signal?: any }) => Promise<unknown>} */
function sleep(clock, delay, value, options) {
  return new Promise((resolve, reject) => {
    const signal = options?.signal;
    checkSignal(signal, 'options.signal');
    const timer = clock.set(resolve, delay, [value]);
    const abort = () => {
      clock.clear(timer);
      reject(new AbortError(undefined, { cause: signal.reason }));
    };
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort);
  });
}

/** @type {(clock: Clock, delay: unknown, value: unknown, options?: { signal?: any }) => AsyncGenerator<unknown>} */
async function* beats(clock, delay, value, options) {
  const EventEmitter = /** @type {any} */ (require('../builtins/events.js'));
  const emitter = new EventEmitter();
  const emitted = EventEmitter.on(emitter, 'beat', { signal: options?.signal });
  const timer = clock.set(() => emitter.emit('beat', value), delay, [], true);
  try {
    for await (const [beat] of emitted) yield beat;
  } finally {
    clock.clear(timer);
  }
}

/** @param {Clock} clock */
function dateOn(clock) {
  const RealDate = globalThis.Date;
  /** @type {Record<PropertyKey, unknown>} */
  const own = { now: () => clock.now, isMock: true };
  return new Proxy(RealDate, {
    apply: () => String(new RealDate(clock.now)),
    construct: (_, args, made) => Reflect.construct(RealDate, args.length > 0 ? args : [clock.now], made),
    get: (_, key) => (Object.hasOwn(own, key) ? own[key] : Reflect.get(RealDate, key)),
  });
}

/**
 * For each API, the objects that it changes, with their new members.
 * @type {(clock: Clock) => Record<string, [object[], object][]>}
 */
function standIns(clock) {
  const clear = (/** @type {unknown} */ timer) => clock.clear(timer);
  const plain = [globalThis, timers];
  /** @type {Record<string, (...args: any[]) => unknown>} */
  const { timeout, interval, immediate, wait, repeat, turn, pause } = {
    timeout: (callback, delay, ...args) => clock.set(callback, delay, args),
    interval: (callback, delay, ...args) => clock.set(callback, delay, args, true),
    immediate: (callback, ...args) => clock.set(callback, IMMEDIATE_DELAY, args),
    wait: (delay, value, options) => sleep(clock, delay, value, options),
    repeat: (delay, value, options) => beats(clock, delay, value, options),
    turn: (value, options) => sleep(clock, IMMEDIATE_DELAY, value, options),
    pause: (delay, options) => sleep(clock, delay, undefined, options),
  };
  return {
    setTimeout: [
      [plain, { setTimeout: timeout, clearTimeout: clear }],
      [[promised], { setTimeout: wait }],
    ],
    setInterval: [
      [plain, { setInterval: interval, clearInterval: clear }],
      [[promised], { setInterval: repeat }],
    ],
    setImmediate: [
      [plain, { setImmediate: immediate, clearImmediate: clear }],
      [[promised], { setImmediate: turn }],
    ],
    Date: [[[globalThis], { Date: dateOn(clock) }]],
    'scheduler.wait': [[[promised.scheduler], { wait: pause }]],
  };
}

class MockTimers {
  /** @type {Clock | undefined} */
  #clock;
  /** @type {(() => void)[]} */
  #restorers = [];

  constructor() {
    if (hasWarned) return;
    hasWarned = true;
    const warning = 'The MockTimers API is an experimental feature and might change at any time';
    require('../process/warnings.js').warn(warning, 'ExperimentalWarning');
  }

  /** @param {{ apis?: string[], now?: number | Date }} [options] */
  enable(options) {
    if (this.#clock) throw invalidState('MockTimers is already enabled!');
    const { apis = APIS, now = 0 } = options ?? {};
    const unknown = apis.find((api) => !APIS.includes(api));
    if (unknown !== undefined) throw invalidArgValue('options.apis', unknown, `option ${unknown} is not supported`);
    const start = typeof now === 'object' ? Number(now) : now;
    checkTime(start);
    this.#clock = Object.assign(new Clock(), { now: start });
    const changes = standIns(this.#clock);
    for (const [holders, members] of apis.flatMap((api) => changes[api])) {
      for (const holder of holders) {
        const originals = Object.fromEntries(Object.keys(members).map((key) => [key, Reflect.get(holder, key)]));
        this.#restorers.unshift(() => Object.assign(holder, originals));
        Object.assign(holder, members);
      }
    }
  }

  tick(time = 1) {
    const clock = this.#enabledClock();
    checkTime(time);
    clock.advance(time);
  }

  /** Moves the clock and runs nothing. */
  setTime(time = 0) {
    checkTime(time);
    this.#enabledClock().now = time;
  }

  runAll() {
    const clock = this.#enabledClock();
    clock.advance([...clock.waiting].reduce((last, timer) => Math.max(last, timer.runAt), clock.now) - clock.now);
  }

  reset() {
    for (const restore of this.#restorers.splice(0)) restore();
    this.#clock?.waiting.clear();
    this.#clock = undefined;
  }

  [Symbol.dispose]() {
    this.reset();
  }

  #enabledClock() {
    if (!this.#clock) throw invalidState('You should enable MockTimers first by calling the .enable function');
    return this.#clock;
  }
}

module.exports = { MockTimers };
