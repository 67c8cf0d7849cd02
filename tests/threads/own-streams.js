// With stdin and stdout set, a worker's streams are the parent's to write and read.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename, { stdin: true, stdout: true });
  let output = '';
  worker.stdout.on('data', (chunk) => (output += chunk)).on('end', () => console.log(JSON.stringify(output)));
  worker.stdin.write('one ');
  worker.stdin.end('two');
} else {
  let input = '';
  process.stdin.on('data', (chunk) => (input += chunk));
  process.stdin.on('end', () => {
    console.log(input.toUpperCase());
    process.stdout.write('bye');
  });
}
