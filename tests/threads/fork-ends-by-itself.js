// A fork with no listener ends by itself, and its parent hears message, exit and then close.
const cp = require('node:child_process');
if (process.send) {
  console.log('child');
  process.send({ done: true });
  setTimeout(() => null.x, 30);
} else {
  const child = cp.fork(__filename, [], { stdio: ['ignore', 'inherit', 'pipe', 'ipc'] });
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  for (const name of ['message', 'exit']) child.on(name, (...args) => console.log(name, args));
  child.on('close', () => console.log('close', child.connected, stderr.includes('TypeError')));
}
