// Iterators, proxies, buffers, tagged objects and odd prototypes each print in their own way, some by version.
const util = require('util');
const map = new Map([['a', 1], ['b', 2], ['c', 3]]);
const partly = map.entries();
partly.next();
map.delete('a');
console.log(partly, map.keys(), map.values(), new Set([1]).values(), new Set([1]).entries(), new Map().keys());
console.log([...partly].length, partly);
console.log([].values(), (function* () {})(), (async function* () {})(), 'a'[Symbol.iterator](), 'a'.matchAll(/a/g));
console.log(new ArrayBuffer(3), new DataView(new ArrayBuffer(2)), new BigInt64Array(1), new SharedArrayBuffer(1));
console.log(new WeakRef(map), Math, JSON, Reflect, Object(1n), Object(Symbol('s')));

const traps = { get() { throw new Error('a trap was sprung'); } };
console.log(new Proxy({ a: 1 }, traps), new Proxy([1], {}), new Proxy(function f() {}, {}));
console.log(util.inspect(new Proxy({ a: 1 }, traps), { showProxy: true }));
const { proxy, revoke } = Proxy.revocable({}, {});
revoke();
console.log(proxy);

class LruMap extends Map {}
class Tagged { get [Symbol.toStringTag]() { return 'Tag'; } }
console.log(new LruMap(), new Tagged(), { [Symbol.toStringTag]: 'own' }, new (class extends Promise {})(() => {}));
console.log(new (class Day extends Date {})(0), new (class Rule extends RegExp {})('a'), new (class List extends Array {})(2));
console.log([[1], new Set([1]), /a/, new Date(0), () => {}, new Uint8Array(1)].map((each) => Object.setPrototypeOf(each, null)));
console.log(Object.create(Object.create(null)), Object.create({ a: 1 }), Tagged.prototype, Object.prototype, Array.prototype);
function Old() { this.a = 1; }
Old.prototype = { method() {} };
console.log(new Old(), Object.create(Array.prototype), Object.create(Map.prototype), { ['__proto__']: 1, '': 2 });
console.log(Object.assign(() => {}, { a: 1 }), async function* both() {}, Symbol, Date, Promise, Buffer.isBuffer, 'abc'.match(/(?<x>b)/));
new Promise((resolve, reject) => console.log(resolve, reject));
console.log(['\ud800', '\x7f\x9f\xa0', 'a\'b"c`d', '${\'"']);
console.log(util.inspect(new Set('abcd'), { maxArrayLength: 2 }), util.inspect([-0, 1234.5678, 10n ** 7n], { numericSeparator: true }));
console.log('%o', new Uint8Array(1), util.inspect(new Tagged(), { showHidden: true }));
console.log('%o', function sloppy(a) {});
console.log('%o %o', () => {}, class A { static b() {} });
console.log(util.inspect({ get a() { return { b: 1 }; }, get d() { return null; } }, { getters: true }));
console.log(util.inspect({ get a() { throw { message: 'no' }; } }, { getters: true }));
console.log('%s %s %s %s', { [Symbol.toPrimitive]: () => 'mine' }, new Date(0), [1, [2]], new (class A { toString() { return 'A!'; } })());

const custom = (hook) => ({ [util.inspect.custom]: hook });
console.log({ a: custom((depth, options) => `${depth}\n${options.stylize('x', 'number')}`), b: custom(() => [1]) });
console.log(custom((depth, options) => Object.keys(options).join()));
util.inspect.defaultOptions.numericSeparator = true;
util.inspect.defaultOptions.depth = 0;
console.log(1234567, { a: {} , b: { c: 1 } });
