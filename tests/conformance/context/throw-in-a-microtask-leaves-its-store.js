// A microtask's scope has ended by the time its error reaches the listener.
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage();
process.on('uncaughtException', (error) => console.log(error.message, storage.getStore()));
storage.run('outer', queueMicrotask, () => {
  storage.enterWith('inner');
  throw new Error('microtask');
});
