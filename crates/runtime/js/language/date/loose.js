// Reads a date as V8 does: the ISO format, or else loosely, as numbers and words in almost any order.
'use strict';

const ISO =
  /^(\d{4}|[+-]\d{6})(?:-(\d\d)(?:-(\d\d))?)?(?:T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:Z|([+-])(\d\d):?(\d\d))?)?$/i;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const ZONE_HOURS = new Map(
  Object.entries({
    ut: 0,
    utc: 0,
    z: 0,
    gmt: 0,
    edt: -4,
    est: -5,
    cdt: -5,
    cst: -6,
    mdt: -6,
    mst: -7,
    pdt: -7,
    pst: -8,
  }),
);

/** @type {(digits?: string) => number} */
const millisecondsOf = (digits = '') => Number(digits.slice(0, 3).padEnd(3, '0'));
/** @type {(token?: string) => boolean} */
const isNumber = (token = '') => /^\d/.test(token);

/**
 * A day past the end of its month runs on into the next, and 24:00 is the next midnight.
 * @param {number[]} date Year, month from 1, day.
 * @param {number[]} time Hour, minute, second, millisecond.
 * @param {number} offset Minutes east of UTC.
 */
function timeValue([year, month, day], [hour = 0, minute = 0, second = 0, millisecond = 0], offset) {
  const validDate = month >= 1 && month <= 12 && day >= 1 && day <= 31;
  const validTime = hour < 24 ? minute < 60 && second < 60 : hour === 24 && minute + second + millisecond === 0;
  if (!validDate || !validTime || millisecond > 999) return NaN;
  const midnight = new Date(0).setUTCFullYear(year, month - 1, day);
  return new Date(midnight + ((hour * 60 + minute - offset) * 60 + second) * 1000 + millisecond).getTime();
}

/** Collects the fields of a loosely written date from its tokens. Each step says whether the text can still be one. */
class LooseDate {
  /** @type {number[]} */
  date = [];
  /** @type {number[]} */
  time = [];
  /** From 1, if a word gave it. */
  month = 0;
  /** @type {number | undefined} The hours that `am` or `pm` adds. */
  halfDay;
  /** @type {{ sign: number, hours: number, minutes?: number } | undefined} */
  zone;
  /** Stray words are allowed only before the first number. */
  sawNumber = false;

  /** @param {string[]} tokens */
  constructor(tokens) {
    this.tokens = tokens;
  }

  /** @param {string} token */
  skip(token) {
    return this.tokens[0] === token && this.tokens.shift() !== undefined;
  }

  /** @param {number} value */
  number(value) {
    const { date, time, tokens, zone } = this;
    const continuesTime = time.length > 0 && time.length < 4 && value < (time.length === 3 ? 1000 : 60);
    this.sawNumber = true;
    if (this.skip(':')) {
      if (this.skip(':')) return time.push(value, 0) === 2;
      this.skip('.');
      return time.push(value) <= 4;
    }
    if (this.skip('.') && continuesTime)
      return isNumber(tokens[0]) && this.endTime(value, millisecondsOf(tokens.shift()));
    if (zone && zone.minutes === undefined && value < 60) {
      zone.minutes = value;
      return true;
    }
    if (continuesTime) return this.endTime(value) && /^[\sz+-]?$/.test(tokens[0] ?? '');
    this.skip('-');
    return date.push(value) <= 3;
  }

  /** @param {number[]} values */
  endTime(...values) {
    this.time = [...this.time, ...values, 0, 0].slice(0, 4);
    return true;
  }

  /** @param {string} word */
  word(word) {
    const month = MONTHS.indexOf(word.slice(0, 3)) + 1;
    const hours = ZONE_HOURS.get(word);
    if ((word === 'am' || word === 'pm') && this.time.length > 0) this.halfDay = word === 'am' ? 0 : 12;
    else if (month > 0) {
      this.month = month;
      this.skip('-');
    } else if (hours !== undefined && this.sawNumber) this.zone = { sign: 1, hours, minutes: 0 };
    else return !this.sawNumber && !isNumber(this.tokens[0]);
    return true;
  }

  /** @param {number} sign */
  offset(sign) {
    const digits = isNumber(this.tokens[0]) ? `${this.tokens.shift()}` : '';
    this.sawNumber = true;
    const hasMinutes = digits.length > 2;
    if (this.tokens[0] === ':') this.zone = { sign, hours: Number(digits) };
    else if (digits.length === 0 || digits.length > 4) return false;
    else
      this.zone = {
        sign,
        hours: Number(hasMinutes ? digits.slice(0, -2) : digits),
        minutes: hasMinutes ? Number(digits.slice(-2)) : 0,
      };
    return true;
  }

  /** @param {string} token */
  take(token) {
    if (isNumber(token)) return this.number(Number(token));
    if (token >= 'A') return this.word(token);
    const isSign = token === '+' || token === '-';
    const followsTimeOrUtc = this.time.length > 0 || (this.zone?.hours === 0 && this.zone.minutes === 0);
    if (isSign && followsTimeOrUtc) return this.offset(token === '+' ? 1 : -1);
    return !(this.sawNumber && (isSign || token === ')'));
  }

  read() {
    for (let token; (token = this.tokens.shift());) if (!this.take(token)) return NaN;
    const { time, halfDay, zone } = this;
    if (this.date.length === 0 || (halfDay !== undefined && time[0] > 12)) return NaN;
    if (halfDay !== undefined) time[0] = (time[0] % 12) + halfDay;

    const [first, second = 1, third = 1] = this.date;
    const yearLeads = first < 1 || first > 31;
    let date = yearLeads ? [first, second, third] : [third, first, second];
    if (this.month > 0) date = yearLeads ? [first, this.month, second] : [second, this.month, first];
    if (date[0] < 100) date[0] += date[0] < 50 ? 2000 : 1900;
    return timeValue(date, time, zone ? zone.sign * (zone.hours * 60 + (zone.minutes ?? 0)) : 0);
  }
}

/** @param {string} text */
function parse(text) {
  const iso = ISO.exec(text);
  if (iso && iso[1] !== '-000000') {
    const [, year, month = 1, day = 1, hour = 0, minute = 0, second = 0, fraction, sign, hours = 0, minutes = 0] = iso;
    const offset = Number(hours) > 23 || Number(minutes) > 59 ? NaN : Number(hours) * 60 + Number(minutes);
    const time = [hour, minute, second, millisecondsOf(fraction)].map(Number);
    const value = timeValue([year, month, day].map(Number), time, sign === '-' ? -offset : offset);
    if (!Number.isNaN(value)) return value;
  }
  // What stands in brackets is a comment.
  const tokens = text.toLowerCase().match(/\d+|[A-\uffff]+|\((?:[^()]|\([^()]*\))*\)?|[^]/g) ?? [];
  return new LooseDate(tokens).read();
}

module.exports = { parse };
