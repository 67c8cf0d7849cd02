// Marks, measures and the observers that hear of them.
'use strict';

const { checkObject, checkType, codedError, invalidArgType, invalidArgValue } = require('../errors.js');
const { platform } = require('../../language/platform.js');
const { now } = binding('loop');
const { refuse } = require('../../language/unmodelled.js');
const { Slots, expose, inspectCustom, needArguments, needPermit, permit, showAs } = require('../interface.js');

const MODELLED_TYPES = ['mark', 'measure'];
const NODE_TYPES = ['dns', 'function', 'gc', 'http', 'http2', 'mark', 'measure', 'net', 'resource'];
const STARTUP_MARKS = ['nodeStart', 'v8Start', 'environment', 'loopStart', 'loopExit', 'bootstrapComplete'];

/** @typedef {{ name: string, entryType: string, startTime: number, duration: number, detail: unknown }} Fields */

/** @type {InstanceType<typeof Slots<Fields>>} */
const slots = new Slots('PerformanceEntry');
/** @type {Map<string, number>} */
const markTimes = new Map();
/** @type {any[]} */
let entries = [];
/** @type {Set<(entry: any) => void>} */
const watchers = new Set();
/**
 * The deliveries that the next immediate makes.
 * @type {Set<() => void>}
 */
const due = new Set();
let immediateSet = false;

/** @type {(message: string, name: string) => Error} */
const domException = (message, name) => new (require('../dom-exception.js').DOMException)(message, name);

/** @param {any} options */
function detailOf(options) {
  const detail = options?.detail ?? null;
  return detail === null ? null : require('../clone.js').structuredClone(detail);
}

/** @param {unknown} mark A time, or the name of a mark. */
function timeOf(mark) {
  if (typeof mark === 'number') {
    if (mark < 0) throw codedError(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${mark} is not a valid timestamp`);
    return mark;
  }
  const name = `${mark}`;
  if (STARTUP_MARKS.includes(name)) refuse('performance.nodeTiming');
  const time = markTimes.get(name);
  if (time === undefined) throw domException(`The "${name}" performance mark has not been set`, 'SyntaxError');
  return time;
}

class PerformanceEntry {
  /**
   * @param {unknown} key
   * @param {Fields} fields
   */
  constructor(key, fields) {
    needPermit(key);
    slots.set(this, fields);
  }

  toJSON() {
    return { ...slots.of(this) };
  }

  /** @type {(depth: number, options: object) => unknown} */
  [inspectCustom](depth, options) {
    return depth < 0 ? this : showAs(this, this.toJSON(), depth, options);
  }
}

for (const name of /** @type {const} */ (['name', 'entryType', 'startTime', 'duration', 'detail'])) {
  Object.defineProperty(PerformanceEntry.prototype, name, {
    get() {
      return slots.of(this)[name];
    },
    configurable: true,
  });
}

class PerformanceMark extends PerformanceEntry {
  /**
   * @param {any} label
   * @param {any} [options]
   */
  constructor(label, options = undefined) {
    needArguments(arguments.length, 'name');
    const name = `${label}`;
    if (STARTUP_MARKS.includes(name)) throw invalidArgValue('name', name);
    if (options !== undefined && options !== null) checkObject(options, 'options');
    const startTime = options?.startTime ?? now();
    checkType(startTime, 'number', 'startTime');
    markTimes.set(name, timeOf(startTime));
    super(permit, { name, entryType: 'mark', startTime, duration: 0, detail: detailOf(options) });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

/** @type {(name: string, from: any, endMark: unknown) => PerformanceMeasure} */
function measure(name, from, endMark) {
  checkType(name, 'string', 'name');
  /** @param {string} message */
  const invalid = (message) => codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);
  const ranged = from?.start !== undefined || from?.end !== undefined;
  if (ranged && endMark !== undefined) throw invalid('endMark must not be specified');
  const given = ranged ? from : { start: typeof from === 'string' ? from : undefined, end: endMark };
  const [start, end, length] = [given.start, given.end, given.duration].map((mark) =>
    mark === undefined ? undefined : timeOf(mark),
  );
  if (start !== undefined && end !== undefined && length !== undefined) {
    throw invalid('Must not have options.start, options.end, and options.duration specified');
  }
  const endTime = end ?? (start !== undefined && length !== undefined ? start + length : now());
  const startTime = start ?? (length === undefined ? 0 : endTime - length);
  const duration = endTime - startTime;
  return new PerformanceMeasure(permit, { name, entryType: 'measure', startTime, duration, detail: detailOf(from) });
}

/** @param {object} entry */
function publish(entry) {
  entries.push(entry);
  for (const watch of watchers) watch(entry);
  return entry;
}

/** @type {(type: 'mark' | 'measure', name: unknown) => void} */
function clear(type, name) {
  entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== `${name}`));
  if (type !== 'mark') return;
  if (name === undefined) markTimes.clear();
  else markTimes.delete(`${name}`);
}

class PerformanceObserverEntryList {
  #entries;

  /**
   * @param {unknown} key
   * @param {any[]} list
   */
  constructor(key, list) {
    needPermit(key);
    this.#entries = list.toSorted((a, b) => a.startTime - b.startTime);
  }

  getEntries() {
    return [...this.#entries];
  }

  /** @param {string} type */
  getEntriesByType(type) {
    needArguments(arguments.length, 'type');
    return this.#entries.filter((entry) => entry.entryType === `${type}`);
  }

  /** @type {(name: string, type?: string) => any[]} */
  getEntriesByName(name, type = undefined) {
    needArguments(arguments.length, 'name');
    return this.#entries.filter((entry) => entry.name === `${name}` && entry.entryType === (type ?? entry.entryType));
  }

  /** @type {(depth: number, options: object) => unknown} */
  [inspectCustom](depth, options) {
    return depth < 0 ? this : showAs(this, this.#entries, depth, options);
  }
}

/** @param {() => void} deliver */
function deliverInCheck(deliver) {
  due.add(deliver);
  if (immediateSet) return;
  immediateSet = true;
  platform.nextIteration('PerformanceObserver', () => {
    const batch = [...due];
    immediateSet = false;
    due.clear();
    for (const each of batch) each();
  });
}

class PerformanceObserver {
  /** @type {string[]} */
  #types = [];
  /** @type {any[]} */
  #records = [];
  #deliver;

  /** @param {any} entry */
  #watch = (entry) => {
    if (!this.#types.includes(entry.entryType)) return;
    this.#records.push(entry);
    deliverInCheck(this.#deliver);
  };

  /** @param {Function} callback */
  constructor(callback) {
    checkType(callback, 'function', 'callback');
    this.#deliver = () => callback.call(this, new PerformanceObserverEntryList(permit, this.takeRecords()), this);
  }

  static get supportedEntryTypes() {
    return [...NODE_TYPES];
  }

  /** @param {any} options */
  observe(options = {}) {
    checkObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    if (type === undefined) {
      if (entryTypes === undefined) needArguments(0, 'options.entryTypes', 'options.type');
      if (!Array.isArray(entryTypes)) throw invalidArgType('options.entryTypes', 'string[]', entryTypes);
    } else if (entryTypes !== undefined) {
      const reason = 'options.entryTypes can not set with options.type together';
      throw invalidArgValue('options.entryTypes', entryTypes, reason);
    }
    this.#types = type === undefined ? [...entryTypes] : [...this.#types, type];
    const unmodelled = this.#types.find((each) => NODE_TYPES.includes(each) && !MODELLED_TYPES.includes(each));
    if (unmodelled) refuse(`PerformanceObserver for '${unmodelled}' entries`);
    watchers.add(this.#watch);
    if (buffered && MODELLED_TYPES.includes(type)) {
      this.#records.push(...everything().getEntriesByType(type));
      deliverInCheck(this.#deliver);
    }
  }

  disconnect() {
    watchers.delete(this.#watch);
    due.delete(this.#deliver);
    this.#types = [];
    this.#records = [];
  }

  takeRecords() {
    return this.#records.splice(0);
  }
}

const everything = () => new PerformanceObserverEntryList(permit, entries);

const classes = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
};
expose(...Object.values(classes));

module.exports = { ...classes, classes, clear, everything, measure, publish };
