// The main thread can block on a worker that is itself blocked, from inside a message's callback.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
if (isMainThread) {
  const turn = new Int32Array(new SharedArrayBuffer(8));
  new Worker(__filename, { workerData: turn }).once('message', () => {
    for (let round = 0; round < 4; round++) {
      Atomics.store(turn, 0, 1);
      Atomics.notify(turn, 0);
      while (Atomics.load(turn, 0) === 1);
      console.log('round', round, turn[1]);
    }
  });
} else {
  parentPort.postMessage('ready');
  for (let round = 0; round < 4; round++) {
    while (Atomics.load(workerData, 0) === 0) Atomics.wait(workerData, 0, 0);
    workerData[1] += 10;
    Atomics.store(workerData, 0, 0);
  }
}
