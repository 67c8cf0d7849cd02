// Common faults are worded as V8 words them, with the operands quoted from the source.
const o = { a: {} };
const k = 'key';
const id = (x) => x;
let u;
const n = null;
for (const fault of [
  () => o.foo(1, o.a, id(u)),
  () => id(o.a.bar(id(1))),
  () => u(id(1)),
  () => o[k](1),
  () => o['a'].b(),
  () => o?.foo(),
  () => id(1)(2),
  () => id(1)(),
  () => id(o).foo('😀', k),
  () => (function () {})()(),
  () => u`a`,
  () => new u(id(1)),
  () => new id(1),
  () => new o.foo(),
  () => id(o.a.b.c),
  () => n[0],
  () => u[k],
  () => { u.x = id(1); },
  () => missing,
  () => { const { a } = u; },
  () => { const x = id(1), { b, c } = n; },
  () => { const { a } = o.b; },
  () => { const { a: { c: { d } } } = o; },
  () => { let a; ({ a } = id(u)); },
  () => (({ a }) => a)(),
  () => { const [a] = o; },
  () => { const [a] = u; },
  () => { for (const x of o.b); },
  () => { for (const x of id(1)); },
  () => { for (const x of o.foo()); },
  () => [...o],
  () => [1, ...u],
  () => id(...o),
  () => (([a]) => a)(),
  () => new Set(1),
  () => Array.from(u),
  () => Object.keys(n),
  () => { k = 1; },
  () => { early; let early; },
  () => { new B(); class B {} },
  () => { 'use strict'; Object.freeze({ q: 1 }).q = 2; },
  () => { 'use strict'; Object.freeze({}).q = 2; },
  () => { 'use strict'; delete Object.freeze({ q: 1 }).q; },
  () => { 'use strict'; ({ get a() {} }).a = 1; },
  () => { class A {} A(); },
  () => { class A extends Object { constructor() { this.x = 1; } } new A(); },
  () => { class A extends u {} },
  () => new Promise(1),
  () => new Promise(),
  () => Promise(id),
  () => Map(),
  () => [1].map(u),
  () => [1].forEach(o),
  () => [1].filter('a'),
  () => [].reduce(id),
  () => new Array(-1),
  () => 'a'.repeat(-1),
  () => (1).toFixed(101),
  () => 1n + 1,
  () => 1n / 0n,
  () => BigInt(1.5),
  () => BigInt('a'),
  () => Symbol() + '',
  () => Object.create(null) + '',
  () => new WeakMap().set(1, 1),
  () => new Date(NaN).toISOString(),
  () => new RegExp('('),
  () => { const c = 1; c++; o.c = 2; },
  () => decodeURIComponent('%'),
  () => { throw new TypeError('not a function'); },
  () => { throw new TypeError(o.foo()); },
  () => { throw new RangeError(u.x); },
  () => document.title,
]) {
  try {
    fault();
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

const report = (error) => console.log(`${error}`, error.errors ?? '');
const cycle = Promise.resolve().then(() => cycle);
cycle.catch(report);
Promise.any([Promise.reject(1)]).catch(report);
Promise.all(u).catch(report);
Promise.race(Promise.resolve()).catch(report);
(async () => { for await (const x of o); })().catch(report);
