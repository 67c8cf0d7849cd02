const { log } = console;

setTimeout(() => {
  log('timer 1');
  Promise.resolve().then(() => log('then'));
  process.nextTick(() => log('tick'));
});
setTimeout(() => log('timer 2'));
