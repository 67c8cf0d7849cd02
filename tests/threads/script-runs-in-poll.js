// A worker's script runs in poll, so its immediate comes before its timeout, and before the first message.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename, { argv: [1, 'two'], env: { ONLY: 1 }, name: 'one' });
  worker.postMessage('early');
  worker.on('message', (seen) => console.log(seen, worker.threadId > 0));
} else {
  const seen = [process.argv.slice(2), { ...process.env }, workerData, require.main === module];
  setImmediate(() => seen.push('immediate'));
  setTimeout(() => seen.push('timeout'));
  Promise.resolve().then(() => seen.push('promise'));
  process.nextTick(() => seen.push('tick'));
  parentPort.once('message', (text) => {
    const before = seen.includes('immediate');
    setTimeout(() => parentPort.postMessage([...seen, text, before]), 5);
  });
}
