// A counted loop is run if reading its bound or its addend runs code, however that code got there.
let reads = 0;
const other = {};
other.__defineGetter__('next', () => ++reads);
let sum = 0;
for (let i = 0; i < 5000; i++) sum += other.next;
console.log(sum, reads);

const made = new Function('let n = 0; return { get size() { n++; return 3000; }, count: () => n }')();
for (let i = 0; i < made.size; i++);
console.log(made.count());

reads = 0;
const inherited = Object.create(new Proxy({}, { get: () => (reads++, 2000) }));
for (let i = 0; i < inherited.size; i++);
console.log(reads);

reads = 0;
const boxed = { [Symbol.toPrimitive]: () => (reads++, 1000) };
for (let i = 0; i < boxed * 2; i++);
console.log(reads);

reads = 0;
Object.defineProperty(globalThis, 'bound', { get: () => (reads++, 4000) });
for (let i = 0; i < bound; i++);
console.log(reads);

let stored = 0;
let writes = 0;
Object.defineProperty(globalThis, 'counter', { get: () => stored, set: (value) => void (writes++, (stored = value)) });
for (counter = 0; counter < 3000; counter++);
console.log(writes);

const plain = { size: 1e9 };
for (loose = 0; loose < plain.size; loose++);
console.log(loose);
