// A worker's error that nothing listens for crashes the parent.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
if (isMainThread) new Worker(__filename).on('exit', () => console.log('exit'));
else setTimeout(() => null.x, 1);
process.on('exit', (code) => isMainThread && console.log('process exit', code));
