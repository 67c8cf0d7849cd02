const threads = require('node:worker_threads');

function work() {
  const end = Date.now() + 300;
  while (Date.now() < end);
}

if (threads.isMainThread) {
  setTimeout(() => {
    console.log('first timer');
    setTimeout(console.log, 150, 'second timer');
    new threads.Worker(__filename)
      .on('message', (text) => console.log(text));
  }, 150);
  work();
  console.log('done in the main thread');
} else {
  work();
  threads.parentPort.postMessage('done in a worker');
}
