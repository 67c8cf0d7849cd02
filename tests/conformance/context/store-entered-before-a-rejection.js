// Up to Node 22, a rejection's listener sees what `enterWith` set in a `then` callback, but not after an `await`.
const storage = new (require('async_hooks').AsyncLocalStorage)();
process.on('unhandledRejection', (name) => console.log(name, storage.getStore()));
const fail = (name) => {
  storage.enterWith('entered');
  throw name;
};
storage.run('made', () => {
  Promise.resolve().then(() => fail('then'));
  Promise.resolve().then(() => void (async () => fail('inner'))());
  (async () => fail(await 'await'))();
});
