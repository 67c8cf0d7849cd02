// The locale is US English: for dates, numbers, lists and the order of words.
const long = { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric' };
const clock = { hour: '2-digit', minute: '2-digit', second: '2-digit' };
for (const date of [new Date('2024-01-05T00:04:09.007Z'), new Date('1999-11-25T15:30:00Z')]) {
  for (const options of [undefined, long, clock, { hour12: false }, { ...clock, fractionalSecondDigits: 3, hourCycle: 'h23' }, { month: 'short', day: '2-digit' }, { year: '2-digit', month: '2-digit' }, { weekday: 'short' }, { hour: 'numeric', minute: 'numeric', timeZone: 'UTC', timeZoneName: 'short' }]) {
    console.log([date.toLocaleString('en-US', options), date.toLocaleDateString(undefined, options), date.toLocaleTimeString([], options)].join(' | '));
  }
  for (const style of ['full', 'long', 'medium', 'short']) console.log(date.toLocaleString('en', { dateStyle: style, timeStyle: style }));
  console.log(new Intl.DateTimeFormat().format(date), Intl.DateTimeFormat('en-US', clock).format(date), new Date(NaN).toLocaleString());
}
const numbers = [0, -0, 1234567.8915, -0.0004, 1.005, 0.5, 1e21, 1e-7, NaN, -Infinity, 12345678901234567890n];
for (const options of [undefined, { minimumFractionDigits: 2 }, { maximumFractionDigits: 0 }, { style: 'percent' }, { style: 'currency', currency: 'USD' }, { style: 'currency', currency: 'JPY' }, { minimumIntegerDigits: 2, useGrouping: false }]) {
  console.log(numbers.map((number) => number.toLocaleString('en-US', options)).join(' '));
}
console.log([1234.5, null, new Date(0), 'a'].toLocaleString(), Uint16Array.of(1000).toLocaleString(), [1e3].map(new Intl.NumberFormat().format));

const words = ['b', 'A', 'a', 'B', 'ab', 'Ab', 'a b', 'a-b', 'a10', 'a2', 'a02', '', 'é', 'e', 'f', 'Émile', 'emily', 'Z'];
for (const options of [undefined, { numeric: true }, { sensitivity: 'base' }, { sensitivity: 'accent' }, { sensitivity: 'case' }]) {
  console.log([...words].sort((left, right) => left.localeCompare(right, undefined, options)).join());
}
const ascii = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i));
console.log(ascii.sort(new Intl.Collator().compare).join(''), 'ß'.toLocaleUpperCase());
