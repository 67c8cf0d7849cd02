const { log } = console;

setImmediate(() => {
  log('first immediate');
  process.nextTick(() => log('tick'));
  Promise.resolve().then(() => log('promise'));
});
setImmediate(() => log('second immediate'));
