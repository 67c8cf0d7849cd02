const { log } = console;

setTimeout(() => log('1 ms'), 1);
setTimeout(() => {
  log('0 ms');
  Promise.resolve().then(() => log('promise'));
}, 0);
log('script');
