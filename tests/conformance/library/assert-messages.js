// A failed assertion explains itself, with a difference whose form depends on the version.
const assert = require('assert');
Error.stackTraceLimit = 0;
const range = (length, changes) => Object.assign(Array.from({ length }, (_, i) => i), changes);
const boom = () => { throw Object.assign(new TypeError('boom'), { code: 'E1' }); };
const failures = [
  () => assert.strictEqual(1, 2), () => assert.strictEqual('hello world', 'hello there'), () => assert.strictEqual(0, -0),
  () => assert.strictEqual('abcdef', 'abcdeg'), () => assert.strictEqual({}, {}), () => assert.strictEqual({ a: 1 }, { a: 2 }),
  () => assert.strictEqual([], null), () => assert.strictEqual('a\nb', 'a\nc'), () => assert.strictEqual(1, 2, 'custom'),
  () => assert.strictEqual(123456789, 123456780), () => assert.strictEqual(1, 2, new RangeError('mine')), () => assert.strictEqual(1),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { b: [1, 2, 3], c: 1 }), () => assert.deepStrictEqual([], {}),
  () => assert.deepStrictEqual(range(20, { 9: 'x' }), range(20)), () => assert.deepStrictEqual(range(8), range(9).slice(1)),
  () => assert.deepStrictEqual(new Map([[1, 2]]), new Map()), () => assert.deepStrictEqual(new Error('a'), new Error('b')),
  () => assert.notStrictEqual(1, 1), () => assert.notStrictEqual(assert.ok.name, 'ok'), () => assert.notDeepStrictEqual([1], [1]),
  () => assert.equal(1, 2), () => assert.notEqual(1, '1'), () => assert.deepEqual([1], [2]), () => assert.notDeepEqual([1], ['1']),
  () => assert.strict.equal(1, '1'), () => assert(0, 'custom'), () => assert(), () => assert.fail(), () => assert.fail('why'),
  () => assert.match('abc', /x/), () => assert.doesNotMatch('abc', /a/), () => assert.match(1, /x/), () => assert.ifError(new Error('e')), () => assert.ifError(0),
  () => assert.throws(() => {}), () => assert.throws(() => {}, TypeError, 'custom'), () => assert.throws(boom, RangeError), () => assert.throws(boom, /x/),
  () => assert.throws(boom, { code: 'E2', message: /boom/ }), () => assert.throws(boom, () => false), () => assert.throws(boom, 'boom'),
  () => assert.throws(boom, { name: 'TypeError', message: /^b/ }), () => assert.doesNotThrow(boom), () => assert.doesNotThrow(boom, RangeError),
];
for (const fail of failures) {
  try { fail(); console.log('passed'); } catch (error) { console.log(error.name, error.code, error.operator, error.generatedMessage, JSON.stringify(error.message)); }
}
try { assert.deepStrictEqual({ a: { b: 1 } }, 1); } catch (error) { console.log(error, error instanceof assert.AssertionError); }

let hops = 0;
(function count() { if (++hops < 10) queueMicrotask(count); })();
assert.rejects(async () => boom(), TypeError).then(() => console.log('rejects after', hops));
assert.rejects(Promise.resolve()).catch((error) => console.log(error.message, hops));
assert.doesNotReject(async () => boom()).catch((error) => console.log(error.message, hops));
assert.rejects(() => 1).catch((error) => console.log(error.message, hops));
assert.rejects(boom).catch((error) => console.log(error.message, hops));
