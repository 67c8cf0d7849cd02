const { log } = console;

Promise.reject(new Error('no'))
  .then(() => log('never'))
  .catch(() => log('catch'))
  .finally(() => log('finally'));

Promise.resolve()
  .then(() => log('one'))
  .then(() => log('two'))
  .then(() => log('three'));
