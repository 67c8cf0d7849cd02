// Dates and times in US English, in UTC.
'use strict';

const { checkedOptions } = require('./options.js');

const { refuse } = binding('host');
const MONTHS = [
  'January',
  'February',
  'March',
  'April',
  'May',
  'June',
  'July',
  'August',
  'September',
  'October',
  'November',
  'December',
];
const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const DIGITS = ['numeric', '2-digit'];
const WORDS = ['long', 'short'];

/** @typedef {Record<string, any>} Fields */

/** @type {Record<string, Fields>} */
const DATE_STYLES = {
  full: { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' },
  long: { year: 'numeric', month: 'long', day: 'numeric' },
  medium: { year: 'numeric', month: 'short', day: 'numeric' },
  short: { year: '2-digit', month: 'numeric', day: 'numeric' },
};
const DEFAULT_DATE = { year: 'numeric', month: 'numeric', day: 'numeric' };
const DEFAULT_TIME = { hour: 'numeric', minute: 'numeric', second: 'numeric' };
/** @type {Record<string, Fields>} */
const TIME_STYLES = {
  full: { ...DEFAULT_TIME, timeZoneName: 'long' },
  long: { ...DEFAULT_TIME, timeZoneName: 'short' },
  medium: DEFAULT_TIME,
  short: { hour: 'numeric', minute: 'numeric' },
};
const DATE_FIELDS = { weekday: WORDS, year: DIGITS, month: [...DIGITS, ...WORDS], day: DIGITS };
const TIME_FIELDS = { hour: DIGITS, minute: DIGITS, second: DIGITS, fractionalSecondDigits: [1, 2, 3] };
const MODELLED = {
  ...DATE_FIELDS,
  ...TIME_FIELDS,
  timeZoneName: WORDS,
  dateStyle: Object.keys(DATE_STYLES),
  timeStyle: Object.keys(TIME_STYLES),
  hour12: [true, false],
  hourCycle: ['h12', 'h23'],
  timeZone: /^(Etc\/)?UTC$/i,
};

/** @type {(value: number, style: string) => string} */
const digits = (value, style) => (style === '2-digit' ? `${value % 100}`.padStart(2, '0') : `${value}`);
/** @type {(word: string, style: string) => string} */
const spelled = (word, style) => (style === 'short' ? word.slice(0, 3) : word);
/** @type {(separator: string, ...parts: (string | undefined)[]) => string} */
const joined = (separator, ...parts) => parts.filter(Boolean).join(separator);

/** @type {(date: Date, fields: Fields) => string} */
function datePart(date, { weekday, year, month, day }) {
  const weekdayText = weekday && spelled(WEEKDAYS[date.getUTCDay()], weekday);
  const yearText = year && digits(date.getUTCFullYear(), year);
  const dayText = day && digits(date.getUTCDate(), day);
  if (!WORDS.includes(month)) {
    return joined(', ', weekdayText, joined('/', month && digits(date.getUTCMonth() + 1, month), dayText, yearText));
  }
  const monthText = spelled(MONTHS[date.getUTCMonth()], month);
  return day ? joined(', ', weekdayText, `${monthText} ${dayText}`, yearText) : joined(' ', monthText, yearText);
}

/** @type {(date: Date, fields: Fields) => string} */
function timePart(date, { hour, minute, second, fractionalSecondDigits, timeZoneName, hour12, hourCycle }) {
  const twelve = hour12 ?? hourCycle !== 'h23';
  const hours = date.getUTCHours();
  const midnight = hour12 === false && rules.midnightIsHour24 ? 24 : 0;
  const hourText = hour && (twelve ? digits(hours % 12 || 12, hour) : digits(hours || midnight, '2-digit'));
  const padding = hour || (minute && second) ? '2-digit' : 'numeric';
  const clock = joined(
    ':',
    hourText,
    minute && digits(date.getUTCMinutes(), padding),
    second && digits(date.getUTCSeconds(), padding),
  );
  const fraction = `${date.getUTCMilliseconds()}`.padStart(3, '0').slice(0, fractionalSecondDigits ?? 0);
  const zone = timeZoneName && (timeZoneName === 'short' ? 'UTC' : 'Coordinated Universal Time');
  return joined(' ', joined('.', clock, fraction), hour && twelve ? ['AM', 'PM'][Number(hours >= 12)] : '', zone);
}

/**
 * Whether the fields leave a gap, such as a day and a year with no month. ICU improvises a pattern for those.
 * @param {Fields} fields
 */
function isUnusual({ weekday, year, month, day, hour, minute, second, fractionalSecondDigits, timeZoneName }) {
  if (weekday && !day && (timeZoneName || fractionalSecondDigits)) return true;
  const dated = weekday || year || month || day;
  const oddDate = (day && year && !month) || (weekday && (year || month || day) && !(month && day));
  const oddTime = (hour && second && !minute) || (fractionalSecondDigits && !(minute && second));
  return oddDate || oddTime || (!hour && (timeZoneName || (dated && (minute || second)))) || (dated && hour && !minute);
}

/**
 * @param {string} api
 * @param {unknown} locales
 * @param {unknown} options
 * @param {{ date?: boolean, time?: boolean }} shows What is shown unless the options ask for part of it.
 * @param {{ date?: boolean, time?: boolean }} [accepts] What counts as such a request.
 * @returns {(date: Date) => string}
 */
function dateFormatter(api, locales, options, shows, accepts = shows) {
  const given = checkedOptions(api, locales, options, MODELLED, ['era', 'dayPeriod', 'calendar', 'numberingSystem']);
  const [asksDate, asksTime] = [DATE_FIELDS, TIME_FIELDS].map((group) =>
    Object.keys(group).some((name) => name in given),
  );
  const { dateStyle, timeStyle } = given;
  if (dateStyle && !accepts.date) throw new TypeError('Invalid option : dateStyle');
  if (timeStyle && !accepts.time) throw new TypeError('Invalid option : timeStyle');
  const styled = dateStyle || timeStyle;
  if (styled && (asksDate || asksTime || given.timeZoneName)) refuse(`${api} with both a style and fields`);

  const asked = styled || (accepts.date && asksDate) || (accepts.time && asksTime);
  const defaults = asked ? {} : { ...(shows.date && DEFAULT_DATE), ...(shows.time && DEFAULT_TIME) };
  /** @type {Fields} */
  const fields = { ...defaults, ...DATE_STYLES[dateStyle], ...TIME_STYLES[timeStyle], ...given };
  if (isUnusual(fields)) refuse(`${api} with this combination of fields`);
  const onlyWeekday = fields.weekday && !fields.day;
  const separator = onlyWeekday ? ' ' : fields.month === 'long' ? ' at ' : ', ';
  return (date) => {
    if (date.getUTCFullYear() < 1) refuse(`${api} of a date before the year 1`);
    return joined(separator, datePart(date, fields), timePart(date, fields));
  };
}

module.exports = { dateFormatter };
