const { log } = console;

Promise.resolve()
  .then(() => {
    log('outer 1');
    Promise.resolve()
      .then(() => log('inner 1'))
      .then(() => log('inner 2'));
  })
  .then(() => log('outer 2'))
  .then(() => log('outer 3'));
