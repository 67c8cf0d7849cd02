// Each way in which a worker can fail reaches the parent as an error, an exit code, or both.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const sources = [
  'throw 42',
  'throw { code: 1 }',
  "class Own extends TypeError { name = 'Own'; }; throw Object.assign(new Own('own', { cause: new Error('why') }), { list: [1], run() {} })",
  "Promise.reject(new Error('rejected'))",
  'let a; let a;',
  "process.on('exit', (code) => (process.exitCode = code + 1)); process.exit(6)",
  "require('./missing')",
];
async function main() {
  for (const [source, options] of [...sources.map((source) => [source, { eval: true }]), ['./missing.js', {}]]) {
    const worker = new Worker(source, options);
    worker.on('message', console.log);
    worker.on('error', (error) => {
      if (error instanceof Error) console.log(error.name, error.code ?? error.message, error.list, error.run);
      else console.log(error);
    });
    console.log('exit', await new Promise((resolve) => worker.on('exit', resolve)));
  }
  for (const make of [() => new Worker('task.js'), () => new Worker(1), () => new Worker('', { eval: true, workerData() {} })]) {
    try {
      make();
    } catch (error) {
      console.log(error.name, error.code, error.message);
    }
  }
}
main();
