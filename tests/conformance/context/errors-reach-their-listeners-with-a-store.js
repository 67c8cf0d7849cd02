// Listeners for uncaught errors see the store of the work that failed, and those for the end of the process see none.
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
for (const event of ['uncaughtException', 'unhandledRejection', 'beforeExit', 'exit']) {
  process.on(event, (value) => console.log(event, value.message ?? value, storage.getStore()));
}
storage.run('a', () => setImmediate(() => {
  storage.run('c', () => setImmediate(async () => {
    await null;
    throw new Error('rejected');
  }));
  throw new Error('thrown');
}));
