// Reads seeded dates, from everyday forms to jumbles, and strips seeded terminal codes.
const { stripVTControlCharacters } = require('node:util');

const SEED = 1;
const COUNT = 600;

let state = SEED;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pick = (...choices) => choices[below(choices.length)];
const maybe = (text) => pick('', text);
const several = (make, most) => Array.from({ length: 1 + below(most) }, make).join('');
const two = (limit) => String(below(limit)).padStart(2, '0');

const year = () => pick(`${1900 + below(200)}`, `${1900 + below(200)}`, two(100), `${below(12000)}`);
const month = () => pick('Jan', 'february', 'MAR', 'Sept', 'Dec.', 'may');
const day = () => pick(two(33), `${1 + below(31)}`);
const clock = () => `${pick(two(25), below(13))}:${two(61)}${maybe(`:${two(61)}${maybe(`.${below(9999)}`)}`)}`;
const offset = () => pick('+', '-') + pick(`${two(15)}${two(60)}`, `${two(15)}:${two(60)}`, below(13), '530');
const zone = () => pick('Z', ' GMT', ' UTC', ' est', ' PDT', ' CET', offset(), ` ${offset()}`, ` GMT${offset()}`);
const time = () => clock() + pick('', '', ' AM', 'pm') + maybe(zone()) + pick('', '', ' (Some (odd) Time)');
const date = () =>
  pick(
    () => [year(), two(14), day()].join(pick('-', '/', '.')),
    () => [1 + below(13), day(), year()].join(pick('-', '/', '.', ' ')),
    () => `${maybe('Tuesday, ')}${month()} ${day()}${maybe(',')} ${maybe(year())}`,
    () => `${maybe('Thu ')}${[day(), month(), year()].join(pick(' ', '-'))}`,
  )();
const piece = () => pick(year, month, day, day, clock, zone, () => pick('am', 'pm', 'at', 'T', 'z', 'utc'))();
const mark = () => pick(' ', ' ', ' ', '', ',', ':', '::', '.', '-', '+', '/', '(', ')');

const DATES = [
  () => date() + maybe(pick(' ', ', ', 'T') + time()),
  () => `${time()} ${date()}`,
  () => several(() => piece() + mark(), 6),
];

const printable = () => String.fromCharCode(32 + below(95));
const command = () => pick('[', '[', '[?', '(', '') + maybe(several(() => pick(below(300), ';1'), 3)) + printable();
const code = () => pick('\x1b[31m', `\x1b${command()}`, `\x9b${below(50)}m`, '\x1b]8;;http://a.b/c\x07', 'text');

for (let index = 0; index < COUNT; index++) {
  const text = pick(...DATES)();
  console.log(`#${index} ${JSON.stringify(text)} ${Date.parse(text)}`);
  if (index % 4 > 0) continue;
  const styled = several(code, 3);
  console.log(`#${index} ${JSON.stringify([styled, stripVTControlCharacters(styled)])}`);
}
