// `Date` on the virtual clock, in UTC whatever the host's time zone.
'use strict';

const { nowMillis } = binding('loop');

/** When every run's process begins. */
const EPOCH = 1767268800000;
const ZONE = 'GMT+0000 (Coordinated Universal Time)';
const FIELDS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'];

const now = () => EPOCH + nowMillis();
/** @type {(text: unknown) => number} */
const parse = (text) => require('./date/parse.js').parse(`${text}`);

/** @param {any} value The only argument of the constructor. */
function timeOf(value) {
  if (typeof value === 'object' && binding('values').classOf(value) !== 'Date') {
    const primitive = value?.[Symbol.toPrimitive]?.('default') ?? value?.valueOf() ?? null;
    value = Object(primitive) === primitive ? value.toString() : primitive;
  }
  return typeof value === 'string' ? parse(value) : value;
}

/**
 * Points the methods that speak of local time at their UTC twins.
 * @param {any} prototype
 */
function keepToUtc(prototype) {
  const { getTime, getUTCFullYear, setUTCFullYear, toUTCString } = prototype;
  for (const field of FIELDS) {
    prototype[`get${field}`] = prototype[`getUTC${field}`];
    prototype[`set${field}`] = prototype[`setUTC${field}`];
  }
  /** @type {(date: Date, pattern: string) => string} Rearranges `Thu, 01 Jan 2026 12:00:00 GMT`. */
  const text = (date, pattern) => toUTCString.call(date).replace(/^(\w+), (\d+) (\w+) (\S+) (\S+) GMT$/, pattern);
  /** @type {Record<string, (this: Date, value: number) => unknown>} */
  const methods = {
    getDay: prototype.getUTCDay,
    getTimezoneOffset() {
      return Math.abs(getTime.call(this)) * 0;
    },
    getYear() {
      return getUTCFullYear.call(this) - 1900;
    },
    setYear(year) {
      return setUTCFullYear.call(this, year >= 0 && year < 100 ? 1900 + Math.trunc(year) : year);
    },
    /** @this {Date} */
    toString() {
      return text(this, `$1 $3 $2 $4 $5 ${ZONE}`);
    },
    toDateString() {
      return text(this, '$1 $3 $2 $4');
    },
    toTimeString() {
      return text(this, `$5 ${ZONE}`);
    },
  };
  Object.assign(prototype, methods);
  require('./locale/install.js').localize(prototype, 'Date', [
    'toLocaleString',
    'toLocaleDateString',
    'toLocaleTimeString',
  ]);
}

/** @param {DateConstructor} EngineDate */
function onVirtualClock(EngineDate) {
  const { prototype, UTC } = EngineDate;
  /** @type {(...args: any[]) => object | string} */
  const VirtualDate = function Date(...args) {
    if (!new.target) return prototype.toString.call(new EngineDate(now()));
    const time = args.length === 0 ? now() : args.length === 1 ? timeOf(args[0]) : Reflect.apply(UTC, undefined, args);
    return Reflect.construct(EngineDate, [time], new.target);
  };
  const method = { writable: true, configurable: true };
  Object.defineProperties(VirtualDate, {
    length: { value: EngineDate.length },
    prototype: { value: prototype, writable: false },
    now: { ...method, value: now },
    parse: { ...method, value: parse },
    UTC: { ...method, value: UTC },
  });
  prototype.constructor = VirtualDate;
  keepToUtc(prototype);
  return VirtualDate;
}

module.exports = { EPOCH, onVirtualClock };
