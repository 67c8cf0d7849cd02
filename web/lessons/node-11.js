const { log } = console;

setImmediate(() => {
  log('immediate 1');
  Promise.resolve().then(() => log('promise 1'));
});
setImmediate(() => {
  log('immediate 2');
  Promise.resolve().then(() => log('promise 2'));
});
