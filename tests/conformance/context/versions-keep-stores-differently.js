// Up to Node 22 a store lives on the running timer or promise, and from 24 in the continuation.
const { AsyncLocalStorage } = require('node:async_hooks');
const storage = new AsyncLocalStorage({ defaultValue: 'default', name: 'request' });
console.log(storage.getStore(), storage.name);
storage.run('outer', () => storage.exit(() => {
  storage.run('nested', () => {});
  console.log('after a run nested in exit:', storage.getStore());
}));
let resolve;
storage.run('maker', () => new Promise((given) => (resolve = given)));
storage.run('resolver', () => resolve({ then: () => console.log('then is called in', storage.getStore()) }));
let beats = 0;
const timer = storage.run('start', () => setInterval(() => {
  console.log('beat', storage.getStore());
  storage.enterWith(`entered ${++beats}`);
  if (beats < 2) return;
  clearInterval(timer);
  setImmediate(() => console.log('after disable', storage.getStore()));
  storage.disable();
  console.log('disabled', storage.getStore());
}, 1));
