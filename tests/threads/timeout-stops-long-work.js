// A worker that is stopped in the middle of long work never sends what would have followed it.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (text) => {
    console.log(text);
    setTimeout(() => worker.terminate().then((code) => console.log('stopped', code)), 100);
  });
} else {
  parentPort.postMessage('working');
  const end = Date.now() + 3000;
  while (Date.now() < end);
  require('node:fs').writeSync(1, 'written\n');
  parentPort.postMessage('done');
}
