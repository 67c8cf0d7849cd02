// execFile and the blocking forms give a child's whole output, or an error with its status.
const cp = require('node:child_process');
const node = process.execPath;
const show = ({ code, status, signal, killed, stdout, stderr }) => console.log(code, status, signal, killed, `${stdout}|${stderr}`);
show(cp.spawnSync(node, ['-e', "process.stdout.write(require('fs').readFileSync(0, 'utf8') + '!')"], { input: 'in' }));
console.log(cp.execFileSync(node, ['-p', '1 + 2'], { encoding: 'utf8' }));
try {
  cp.execFileSync(node, ['-e', "process.kill(process.pid, 'SIGINT'); setTimeout(() => {}, 500)"], { stdio: 'pipe' });
} catch (error) {
  show(error);
}
const execFile = require('node:util').promisify(cp.execFile);
execFile(node, ['-e', "console.log('fine')"])
  .then(console.log)
  .then(() => execFile(node, ['-e', "console.error('bad'); process.exit(3)"]))
  .catch(show)
  .then(() => execFile(node, ['-e', 'while (true) {}'], { timeout: 300 }))
  .catch(show)
  .then(() => execFile(node, ['-e', 'setInterval(() => {}, 50)'], { signal: AbortSignal.timeout(50) }))
  .catch((error) => console.log(error.name, error.code));
