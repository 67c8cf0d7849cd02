const { log } = console;

process.on('exit', () => {
  setImmediate(() => log('never'));
  log('exit');
});
process.once('beforeExit', () => {
  setImmediate(() => log('immediate'));
  process.nextTick(() => log('tick'));
  log('beforeExit');
});
setTimeout(() => log('never'), 60000).unref();
setTimeout(() => log('timer'), 10);
