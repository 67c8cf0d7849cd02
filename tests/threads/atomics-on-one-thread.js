// Atomics converts its operands as the array does, and waitAsync is woken through the loop.
const bytes = new Uint8Array(4);
const cells = new Int32Array(new SharedArrayBuffer(8));
const big = new BigInt64Array(new SharedArrayBuffer(8));
console.log(Atomics.store(bytes, 0, 300.7), Atomics.add(bytes, '0', 250), Atomics.compareExchange(bytes, 0, 294, 1), bytes);
console.log(Atomics.sub(cells, 1, 5), Atomics.or(cells, 1, 4), Atomics.and(cells, 1, 6), Atomics.xor(cells, 1, 1), Atomics.exchange(cells, 1, 9));
console.log(Atomics.add(big, 0, 5n), Atomics.wait(big, 0, 5n, 1), Atomics.isLockFree(4), `${Atomics}`, Atomics.add.length);
const faults = [
  () => Atomics.load(new Float64Array(1), 0),
  () => Atomics.load([], 0),
  () => Atomics.load(cells, 2),
  () => Atomics.wait(bytes, 0, 0),
  () => Atomics.wait(new Int32Array(1), 0, 0),
];
for (const fault of faults) {
  try {
    fault();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
console.log(Atomics.waitAsync(cells, 0, 1), Atomics.waitAsync(cells, 0, 0, 0));
Atomics.waitAsync(cells, 0, 0).value.then(console.log);
Atomics.waitAsync(cells, 1, 9, 5).value.then(console.log);
setTimeout(() => console.log('woken', Atomics.notify(cells, 0)), 60);
setTimeout(() => {}, 120);
