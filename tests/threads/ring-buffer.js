// A producer and a consumer that block on each other hand over every item in order.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const [HEAD, TAIL, SLOTS, ITEMS] = [0, 1, 2, 12];
if (isMainThread) {
  const ring = new Int32Array(new SharedArrayBuffer(16));
  new Worker(__filename, { workerData: { ring, produces: true } });
  new Worker(__filename, { workerData: { ring } }).on('message', (items) => console.log(items.join(' ')));
} else {
  const { ring, produces } = workerData;
  const items = [];
  for (let next = 0; next < ITEMS; next++) {
    if (produces) Atomics.wait(ring, TAIL, next - SLOTS);
    else Atomics.wait(ring, HEAD, next);
    if (produces) ring[2 + (next % SLOTS)] = next * next;
    else items.push(ring[2 + (next % SLOTS)]);
    Atomics.add(ring, produces ? HEAD : TAIL, 1);
    Atomics.notify(ring, produces ? HEAD : TAIL);
  }
  if (!produces) parentPort.postMessage(items);
}
