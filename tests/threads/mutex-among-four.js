// Workers that sleep while they hold a lock made of Atomics take turns, and lose no plain update.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(8));
  const exits = [1, 2, 3, 4].map(() => new Promise((resolve) => new Worker(__filename, { workerData: cells }).on('exit', resolve)));
  Promise.all(exits).then((codes) => console.log(codes, cells));
} else {
  const nap = new Int32Array(new SharedArrayBuffer(4));
  for (let round = 0; round < 3; round++) {
    while (Atomics.compareExchange(workerData, 0, 0, 1) !== 0) Atomics.wait(workerData, 0, 1);
    const seen = workerData[1];
    Atomics.wait(nap, 0, 0, 3);
    workerData[1] = seen + 1;
    Atomics.store(workerData, 0, 0);
    Atomics.notify(workerData, 0, 1);
  }
}
