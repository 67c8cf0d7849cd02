// A structured clone keeps cycles and built-in types, drops prototypes, and refuses code.
class Point { x = 1; get y() { return 2; } }
const source = { point: new Point(), list: Object.assign([1, , 3], { extra: 1 }), map: new Map([[{}, new Set([1n])]]), when: new Date(0), rule: /a/gi, boxed: Object('s'), bytes: Buffer.from('hi'), get read() { return 'once'; }, [Symbol('s')]: 1 };
source.self = source;
const copy = structuredClone(source);
console.log(copy, copy.self === copy, copy.map !== source.map);

const error = structuredClone(Object.assign(new RangeError('far', { cause: { a: 1 } }), { code: 1 }));
console.log(error instanceof RangeError, error.message, error.cause, error.code, structuredClone(new (class Mine extends Error { name = 'Mine'; })()).name);
const memory = Uint8Array.of(1, 2).buffer;
const moved = structuredClone({ view: new Uint8Array(memory, 1), memory }, { transfer: [memory] });
console.log(memory.byteLength, moved.view, moved.view.buffer === moved.memory);

for (const value of [() => 1, { method() {} }, Symbol('s'), Promise.resolve(), new WeakMap(), new Proxy({}, {}), (function* () {})()]) {
  try { structuredClone(value); } catch (thrown) { console.log(thrown.name, thrown.code, thrown.message); }
}
