const { log } = console;

async function value() { return 1; }
async function promise() { return value(); }

async function wait(name, task) {
  await task();
  log(name);
}

wait('returned a promise', promise);
wait('returned a value', value);

Promise.resolve()
  .then(() => log('hop 1'))
  .then(() => log('hop 2'))
  .then(() => log('hop 3'));
