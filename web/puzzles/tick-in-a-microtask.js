const { log } = console;

queueMicrotask(() => {
  log('micro 1');
  process.nextTick(() => log('tick 2'));
  queueMicrotask(() => log('micro 3'));
});
process.nextTick(() => {
  log('tick 1');
  queueMicrotask(() => log('micro 2'));
});
