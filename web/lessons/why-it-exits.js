const { log } = console;

setTimeout(() => log('last timer'), 100);
setInterval(() => log('never'), 60000).unref();
new Promise(() => {}).then(() => log('never'));

process.once('beforeExit', () => {
  log('beforeExit');
  setTimeout(() => log('one more'), 100);
});
process.on('exit', () => log('exit'));
