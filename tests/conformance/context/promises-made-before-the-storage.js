// What began to wait before there was any store gets none, whoever settles it, and promises look as they always do.
let open;
const gate = new Promise((resolve) => (open = resolve));
let storage;
gate.then(() => console.log('early then', storage.getStore()));
(async () => {
  await gate;
  console.log('early await', storage.getStore());
})();
storage = new (require('node:async_hooks').AsyncLocalStorage)();
for (const id of [1, 2]) {
  storage.run(id, async () => {
    await gate;
    console.log('late await', storage.getStore());
  });
}
storage.run('opener', open);
console.log(gate.constructor === Promise, Promise.resolve(gate) === gate);
