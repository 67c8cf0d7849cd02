// promisify settles at once and callbackify answers in a tick; the rest of util tells types apart and compares.
const util = require('util');
process.on('warning', (warning) => console.log(warning.name, warning.code, warning.message));
const attempt = (make) => { try { console.log(make()); } catch (error) { console.log(error.code, error.message.slice(0, 90)); } };

function add(a, b, done) { done(a < 0 ? 'negative' : null, a + b + (this?.extra ?? 0), 'dropped'); }
const promised = util.promisify(add);
console.log(promised.name, promised.length, util.promisify(promised) === promised);
promised.call({ extra: 10 }, 1, 2).then((sum) => console.log('sum', sum));
promised(-1, 0).catch((reason) => console.log('rejected', reason));
util.promisify(Object.assign(() => {}, { [util.promisify.custom]: async () => 'custom' }))().then(console.log);
util.promisify(async () => {})();
const called = util.callbackify(async function half(n) { if (n % 2) throw null; return n / 2; });
console.log(called.name, called.length);
called(4, (error, half) => console.log('callback', error, half));
called(3, (error) => console.log(error.code, error.message, error.reason));
Promise.resolve().then(() => {}).then(() => console.log('second microtask'));
const controller = new AbortController();
util.aborted(controller.signal, controller).then(() => console.log('aborted'));
controller.abort();

const old = util.deprecate((n) => n + 1, 'old is old', 'DEP_X');
console.log(old(1), old(2), util.deprecate(() => 0, 'same code', 'DEP_X')(), util.debuglog('app').enabled);
function Parent() {}
function Child() {}
util.inherits(Child, Parent);
console.log(new Child() instanceof Parent, Child.super_, util.stripVTControlCharacters('\x1b[1;31ma\x1b[0m\x1b]8;;x\x07b'));
attempt(() => util.promisify(1));
attempt(() => called(1));
attempt(() => util.inherits(Child));
if (util.styleText) {
  attempt(() => [util.styleText('red', 'piped'), util.styleText(['bold', 'red'], 'a\x1b[39mb\x1b[22mc', { validateStream: false })]);
  attempt(() => util.styleText('nope', ''));
}

const checks = Object.keys(util.types).filter((name) => !/Float16|EventTarget/.test(name)).sort();
for (const value of [async function* () {}, new Proxy(new Map(), {}), Buffer.of(), Object(1), new TypeError(), { then() {} }, new Set().keys(), Promise.resolve()]) {
  console.log(checks.filter((name) => util.types[name](value)).join());
}

const cycle = () => { const node = { list: [] }; node.list.push(node); return node; };
const symbol = Symbol('s');
const pairs = {
  cycles: [cycle(), cycle()], zeros: [[0], [-0]], nans: [[NaN], [NaN]], holes: [[, 1], [undefined, 1]], coerced: [{ a: 1 }, { a: '1' }],
  prototypes: [Object.create(null), {}], symbols: [{ [symbol]: 1 }, { [symbol]: 2 }], sets: [new Set([{ a: 1 }, 2]), new Set([2, { a: 1 }])],
  looseSets: [new Set([1]), new Set(['1'])], maps: [new Map([[{}, 1], [{}, 2]]), new Map([[{}, 2], [{}, 1]])], dates: [new Date(NaN), new Date(NaN)],
  causes: [new Error('a', { cause: 1 }), new Error('a', { cause: 2 })], bytes: [Buffer.of(1), Uint8Array.of(1)], boxes: [Object(1), Object(2)],
  weak: [new WeakMap(), new WeakMap()], promises: [Promise.resolve(), Promise.resolve()], urls: [new URL('http://a/'), new URL('http://b/')],
  floats: [Float32Array.of(0), Float32Array.of(-0)], functions: [() => {}, () => {}], arrays: [[], {}], proxied: [new Proxy([1], {}), [1]],
};
for (const [name, [left, right]] of Object.entries(pairs)) {
  let loose = true;
  try { require('assert').deepEqual(left, right); } catch { loose = false; }
  console.log(name, util.isDeepStrictEqual(left, right), loose);
}
