// Output that a worker has held back is lost at process.exit on Node 18, and handed over on later versions.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
if (isMainThread) new Worker(__filename).on('exit', (code) => console.log('exit', code));
else {
  setTimeout(() => {
    console.log('first');
    console.log('second');
    process.exit(2);
  }, 50);
}
