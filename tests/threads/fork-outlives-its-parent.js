// A fork shares its parent's stdout, holds messages until it listens, and hears of its parent's exit as a disconnect.
const cp = require('node:child_process');
if (process.send) {
  process.on('disconnect', () => console.log('child: alone', process.connected));
  setTimeout(() => {
    process.on('message', (message) => {
      console.log('child:', message.size, process.ppid === message.get('pid'));
      process.send('bye');
    });
  }, 20);
} else {
  const child = cp.fork(__filename, { serialization: 'advanced' });
  child.send(new Map([['pid', process.pid]]), (error) => console.log('sent', error));
  child.on('message', () => process.exit(0));
}
