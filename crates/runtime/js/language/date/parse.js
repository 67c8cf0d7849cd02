// `Date.parse` as in Node: the ISO format, or else a looser one.
'use strict';

/** @typedef {import('./loose.js').Fields} Fields */

const ISO =
  /^(\d{4}|[+-]\d{6})(?:-(\d\d)(?:-(\d\d))?)?(?:T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,3})\d*)?)?(?:Z|([+-])(\d\d):?(\d\d))?)?$/i;

/** @type {(text: string) => Fields | undefined} */
function readIso(text) {
  const parts = ISO.exec(text);
  if (!parts || parts[1] === '-000000') return undefined;
  const [year, month = '1', day = '1'] = parts.slice(1, 4);
  const [hour = '0', minute = '0', second = '0', fraction = ''] = parts.slice(4, 8);
  const [sign, hours = '0', minutes = '0'] = parts.slice(8);
  if (Number(hours) > 23 || Number(minutes) > 59) return undefined;
  return {
    date: [year, month, day].map(Number),
    clock: [hour, minute, second, fraction.padEnd(3, '0')].map(Number),
    offset: (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)),
  };
}

/**
 * A day past the end of its month runs on into the next, and 24:00 is the next midnight.
 * @param {Fields | undefined} fields
 */
function timeValue(fields) {
  if (fields === undefined) return NaN;
  const [year, month, day] = fields.date;
  const [hour = 0, minute = 0, second = 0, millisecond = 0] = fields.clock;
  const validDate = month >= 1 && month <= 12 && day >= 1 && day <= 31;
  const validTime = hour < 24 ? minute < 60 && second < 60 : hour === 24 && minute + second + millisecond === 0;
  if (!validDate || !validTime || millisecond > 999) return NaN;
  const midnight = new Date(0).setUTCFullYear(year, month - 1, day);
  return new Date(midnight + ((hour * 60 + minute - fields.offset) * 60 + second) * 1000 + millisecond).getTime();
}

/** @param {string} text */
function parse(text) {
  const time = timeValue(readIso(text));
  return Number.isNaN(time) ? timeValue(require('./loose.js').readLoose(text)) : time;
}

module.exports = { parse };
