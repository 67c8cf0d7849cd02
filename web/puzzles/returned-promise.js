const { log } = console;

Promise.resolve()
  .then(() => {
    log('a1');
    return Promise.resolve();
  })
  .then(() => log('a2'));

Promise.resolve()
  .then(() => log('b1'))
  .then(() => log('b2'))
  .then(() => log('b3'))
  .then(() => log('b4'));
