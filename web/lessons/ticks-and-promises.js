const { log } = console;

Promise.resolve().then(() => {
  log('promise 1');
  process.nextTick(() => log('tick 3'));
  Promise.resolve().then(() => log('promise 2'));
});

process.nextTick(() => {
  log('tick 1');
  process.nextTick(() => log('tick 2'));
});
