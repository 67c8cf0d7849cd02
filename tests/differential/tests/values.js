// Prints seeded, nested values under seeded options. Every engine that runs it makes the same values.
const util = require('node:util');

const SEED = 1;
const COUNT = 150;

let state = SEED;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pick = (items) => items[below(items.length)];
const several = (make, most = pick([2, 4, 9, 30])) => Array.from({ length: below(most + 1) }, make);

const WORDS = [
  'a',
  'id',
  'two words',
  "it's",
  '"q"',
  'line\n',
  '日本語',
  'é',
  '😀',
  '\x01',
  '\\',
  '$',
  '7',
  'x'.repeat(23),
];
const text = () => several(() => pick(WORDS), pick([1, 2, 8])).join('');
const number = () => pick([below(10), below(1000), -below(1e7), below(1e5) / 64, NaN, 2 ** 60]);
const primitive = () =>
  pick([text, text, number, number, () => pick([null, undefined, true, 12345n, Symbol(pick(WORDS))])])();

class Point {}
class Stack extends Array {}
class Cache extends Map {}
class Fault extends Error {}
const open = [];

function withProperties(target, depth) {
  open.push(target);
  for (const key of several(() => (below(12) ? `k${text()}`.slice(below(2)) : Symbol('s')), pick([0, 2, 5]))) {
    const descriptor = below(15) ? { value: value(depth) } : { get: () => 1 };
    if (!Object.hasOwn(target, key) && !/^\d+$/.test(String(key))) {
      Object.defineProperty(target, key, { ...descriptor, enumerable: below(10) > 0 });
    }
  }
  return open.pop();
}

function error(Class, depth) {
  const made = new Class(text(), below(3) ? undefined : { cause: value(depth) });
  made.stack = String(made) + several((_, line) => `\n    at f (/lib/a.js:${line}:1)`, 6).join('');
  return made;
}

const entries = (depth) => several(() => [value(depth + 1), value(depth)], 4);
const MAKERS = [
  () => ({}),
  () => ({}),
  () => new Point(),
  () => Object.create(null),
  (depth) => several(() => value(depth), 7),
  () => several(pick([number, text, primitive])),
  () => Object.assign(several(number), { [below(40)]: 1 }),
  () => Stack.from(several(number)),
  (depth) => new (pick([Map, Cache]))(entries(depth)),
  (depth) => new Set(several(() => value(depth), 4)),
  (depth) => new Map(entries(depth))[pick(['keys', 'entries'])](),
  () => pick([Uint8Array, Float64Array]).from(several(() => below(300))),
  (depth) => Promise.resolve(value(depth)),
  (depth) => error(pick([Error, TypeError, Fault]), depth),
  () => pick([() => () => {}, () => class Shape extends Point {}, () => async function load() {}])(),
  () => Object(pick([1, 'boxed', true])),
  () => new Date(below(1e9) * 1000),
];

function value(depth) {
  if (depth > 4 || below(5) < depth) return open.length > 0 && below(12) === 0 ? pick(open) : primitive();
  const made = pick(MAKERS)(depth + 1);
  return below(3) === 0 || !(Symbol.iterator in made) ? withProperties(made, depth + 1) : made;
}

const OPTIONS = {
  depth: [0, 1, 4, null],
  compact: [true, false, 1, 2],
  breakLength: [20, 60, 120, Infinity],
  maxArrayLength: [0, 3, 10],
  maxStringLength: [5, 30],
  sorted: [true],
  getters: [true],
  colors: [true],
  showHidden: [true],
  numericSeparator: [true],
};

for (let index = 0; index < COUNT; index++) {
  const options = Object.fromEntries(
    several(() => pick(Object.entries(OPTIONS)), 2).map(([name, values]) => [name, pick(values)]),
  );
  console.log(`#${index} ${JSON.stringify(options)}\n${util.inspect(value(0), options)}`);
}
