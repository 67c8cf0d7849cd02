const { log } = console;
const ready = Promise.resolve();

new Promise((resolve) => resolve(ready))
  .then(() => log('new Promise'));

Promise.resolve(ready)
  .then(() => log('Promise.resolve'));

ready
  .then(() => log('one'))
  .then(() => log('two'))
  .then(() => log('three'));
