// Workers and children see what the main thread has done to the disk, and it sees what they do.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const fs = require('node:fs');
if (isMainThread) {
  fs.mkdirSync('data');
  fs.writeFileSync('data/old.txt', 'one');
  fs.renameSync('data/old.txt', 'data/log.txt');
  fs.writeFileSync('task.js', "require('fs').appendFileSync('data/log.txt', ' three'); require('fs').unlinkSync('data/gone')");
  const descriptor = fs.openSync('data/log.txt');
  new Worker(__filename).on('exit', () => {
    console.log(fs.readdirSync('data'));
    require('node:child_process').execFileSync(process.execPath, ['task.js']);
    console.log(fs.readdirSync('data'), fs.readFileSync(descriptor, 'utf8'), fs.readFileSync('data/copy.txt', 'utf8'));
  });
} else {
  fs.writeFileSync('data/gone', '');
  fs.promises.appendFile('data/log.txt', ' two').then(() => fs.copyFileSync('data/log.txt', 'data/copy.txt'));
}
