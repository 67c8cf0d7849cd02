// The dates that Node reads beside the ISO format, such as `Jan 5 2026 3:04 pm EST`, as a grammar of phrases.
//
// No standard describes them, so the grammar is fitted to what Node accepts. A text is a run of phrases in almost any
// order. Some phrases are possible only after others: `-0500` is an offset after a time, but not after a year.
'use strict';

/**
 * What the phrases so far have said.
 * @typedef {object} Said
 * @property {number[]} numbers Year, month and day, in an order that is decided at the end.
 * @property {number[]} clock Hour, minute, second and millisecond. It is closed once it has all four.
 * @property {number} [month] From 1, if a word gave it.
 * @property {string} [halfDay] `am` or `pm`.
 * @property {{ sign: number, hours: number, minutes?: number }} [zone]
 */

/**
 * @typedef {object} Phrase
 * @property {RegExp} form
 * @property {(said: Said, parts: string[]) => boolean} [when]
 * @property {(said: Said, parts: string[]) => Partial<Said>} [says]
 */

/** @typedef {{ date: number[], clock: number[], offset: number }} Fields The offset is in minutes east of UTC. */

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** @type {Record<string, number>} */
const ZONES = { ut: 0, utc: 0, z: 0, gmt: 0, edt: -4, est: -5, cdt: -5, cst: -6, mdt: -6, mst: -7, pdt: -7, pst: -8 };
/** The bound of each field of a clock but the hour, by its place. */
const CLOCK_BOUNDS = [0, 60, 60, 1000];

const LETTER = String.raw`[A-\uffff]`;
const WORD_END = `(?!${LETTER})`;
/** A whole number that is not a field of a clock with more to come. */
const NUMBER = String.raw`(\d+)(?![\d:])`;

/** @type {(text: TemplateStringsArray, ...parts: string[]) => RegExp} */
const form = (text, ...parts) => new RegExp(String.raw(text, ...parts), 'y');

/** @type {(digits?: string) => number} */
const millisecondsOf = (digits = '') => Number(digits.slice(0, 3).padEnd(3, '0'));

/** @type {(said: Said) => boolean} */
const hasClock = ({ clock }) => clock.length > 0;
/** @type {(said: Said) => boolean} */
const hasDigits = (said) => said.numbers.length > 0 || hasClock(said);
/** @type {(said: Said) => boolean} */
const takesOffset = (said) => hasClock(said) || (said.zone?.hours === 0 && said.zone.minutes === 0);
/** @type {(said: Said, parts: string[]) => boolean} */
const fitsClock = ({ clock }, [digits]) => Number(digits) < CLOCK_BOUNDS[clock.length];
/** @type {(said: Said, parts: string[]) => boolean} */
const fitsOffset = ({ zone }, [digits]) => zone !== undefined && zone.minutes === undefined && Number(digits) < 60;

/** @type {(said: Said, ...fields: number[]) => Partial<Said>} */
const closeClock = ({ clock }, ...fields) => ({ clock: [...clock, ...fields, 0, 0].slice(0, 4) });
/** @type {(sign: string, hours: string, minutes?: number) => Partial<Said>} */
const offset = (sign, hours, minutes) => ({ zone: { sign: sign === '-' ? -1 : 1, hours: Number(hours), minutes } });

/** @type {Record<string, Phrase>} Where two are possible, the earlier is meant. */
const PHRASES = {
  /** A text that starts like an ISO date starts with a date, even if a colon follows. */
  isoStart: {
    form: form`^(\d{4})(?:-(0[1-9]|1[0-2])(?:-(0[1-9]|[12]\d|3[01]))?)?(?=:)`,
    says: (_, parts) => ({ numbers: parts.filter(Boolean).map(Number) }),
  },

  offsetMinutes: {
    form: form`${NUMBER}(\.?)`,
    when: (said, parts) => fitsOffset(said, parts) && !(parts[1] && fitsClock(said, parts)),
    says: ({ zone }, [minutes]) => ({ zone: zone && { ...zone, minutes: Number(minutes) } }),
  },
  offsetWithColon: {
    form: form`([+-])(\d*):`,
    when: takesOffset,
    says: (_, [sign, hours]) => offset(sign, hours),
  },
  offsetWithoutColon: {
    form: form`([+-])(\d\d??)(\d\d)?(?![\d:])`,
    when: takesOffset,
    says: (_, [sign, hours, minutes = '0']) => offset(sign, hours, Number(minutes)),
  },
  zoneName: {
    form: form`(${Object.keys(ZONES).join('|')})${WORD_END}`,
    when: hasDigits,
    says: (_, [name]) => ({ zone: { sign: 1, hours: ZONES[name], minutes: 0 } }),
  },

  dateNumber: {
    form: form`${NUMBER}\.?-?`,
    when: (said, parts) => !fitsClock(said, parts),
    says: ({ numbers }, [digits]) => ({ numbers: [...numbers, Number(digits)] }),
  },
  monthName: {
    form: form`(${MONTHS.join('|')})${LETTER}*-?`,
    says: (_, [name]) => ({ month: MONTHS.indexOf(name) + 1 }),
  },

  clockField: {
    form: form`(\d+):(?!:)\.?`,
    says: ({ clock }, [digits]) => ({ clock: [...clock, Number(digits)] }),
  },
  lastClockField: {
    form: form`(\d+)(?=$|[\s+-]|z${WORD_END})`,
    when: fitsClock,
    says: (said, [digits]) => closeClock(said, Number(digits)),
  },
  lastClockFieldWithFraction: {
    form: form`(\d+)\.(\d+)`,
    when: fitsClock,
    says: (said, [digits, fraction]) => closeClock(said, Number(digits), millisecondsOf(fraction)),
  },
  hourWithEmptyMinute: {
    form: form`(\d+)::`,
    when: (said) => !hasClock(said),
    says: (_, [digits]) => ({ clock: [Number(digits), 0] }),
  },
  halfDay: {
    form: form`(am|pm)${WORD_END}`,
    when: hasClock,
    says: (_, [halfDay]) => ({ halfDay }),
  },

  /** Anything may come before the first digit, such as the day of the week. */
  preamble: { form: form`${LETTER}+${WORD_END}(?!\d)|[+)-]`, when: (said) => !hasDigits(said) },
  comment: { form: form`\((?:[^()]|\([^()]*\))*\)?` },
  separator: { form: form`[^\dA-\uffff+)-]` },
};
const PHRASE_LIST = Object.values(PHRASES);

/**
 * Adds to `said` what the phrase at `start` says.
 * @type {(text: string, start: number, said: Said) => number | undefined} Where it ends, if there is one.
 */
function readPhrase(text, start, said) {
  for (const { form: pattern, when, says } of PHRASE_LIST) {
    pattern.lastIndex = start;
    const parts = pattern.exec(text)?.slice(1);
    if (!parts || (when && !when(said, parts))) continue;
    Object.assign(said, says?.(said, parts));
    return pattern.lastIndex;
  }
  return undefined;
}

/**
 * A first number that can be no day is the year. Otherwise the order is American. What is left out is 1.
 * @param {Said} said
 */
function dateOf({ numbers, month }) {
  const yearLeads = numbers[0] < 1 || numbers[0] > 31;
  const order = yearLeads ? ['year', 'month', 'day'] : ['month', 'day', 'year'];
  /** @type {Record<string, number>} */
  const date = { year: 1, month: month ?? 1, day: 1 };
  const unknowns = order.filter((field) => field !== 'month' || month === undefined);
  for (const [place, field] of unknowns.entries()) date[field] = numbers[place] ?? date[field];
  if (date.year < 100) date.year += date.year < 50 ? 2000 : 1900;
  return [date.year, date.month, date.day];
}

/** @param {Said} said */
function clockOf({ clock, halfDay }) {
  if (halfDay === undefined) return clock;
  const [hour, ...rest] = clock;
  return [hour > 12 ? NaN : (hour % 12) + (halfDay === 'pm' ? 12 : 0), ...rest];
}

/** @type {(text: string) => Fields | undefined} */
function readLoose(text) {
  const lowerCase = text.toLowerCase();
  /** @type {Said} */
  const said = { numbers: [], clock: [] };
  /** @type {number | undefined} */
  let position = 0;
  while (position < lowerCase.length) {
    position = readPhrase(lowerCase, position, said);
    if (position === undefined || said.numbers.length > 3 || said.clock.length > 4) return undefined;
  }
  if (said.numbers.length === 0) return undefined;
  const { sign = 1, hours = 0, minutes = 0 } = said.zone ?? {};
  return { date: dateOf(said), clock: clockOf(said), offset: sign * (hours * 60 + minutes) };
}

module.exports = { readLoose };
