// A worker's file operation waits while the main thread's jobs fill the pool.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
process.env.UV_THREADPOOL_SIZE = 1;
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.once('message', () => {
    const began = Date.now();
    let hashed;
    require('node:crypto').pbkdf2('a', 'b', 150000, 64, 'sha512', () => (hashed = Date.now() - began));
    worker.postMessage('go');
    worker.once('message', () => setTimeout(() => console.log('the hash came first:', hashed !== undefined), 15));
  });
} else {
  parentPort.postMessage('ready');
  parentPort.once('message', () => require('node:fs').stat('.', () => parentPort.postMessage('done')));
}
