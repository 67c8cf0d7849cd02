// A callback of any kind gets the store of where it was asked for.
const { AsyncLocalStorage } = require('node:async_hooks');
const crypto = require('node:crypto');
const fs = require('node:fs');
const net = require('node:net');
const timers = require('node:timers/promises');
const zlib = require('node:zlib');
const storage = new AsyncLocalStorage();
const kinds = {
  tick: (done) => process.nextTick(done),
  microtask: (done) => queueMicrotask(done),
  immediate: (done) => setImmediate(done),
  timeout: (done) => setTimeout(done, 1),
  refreshed: (done) => {
    const timer = setTimeout(done, 1);
    storage.run('refresher', () => timer.refresh());
  },
  sleep: (done) => timers.setTimeout(1).then(done),
  readFile: (done) => fs.readFile(__filename, done),
  missingFile: (done) => fs.promises.readFile('missing').catch(done),
  readStream: (done) => fs.createReadStream(__filename).resume().on('close', done),
  pbkdf2: (done) => crypto.pbkdf2('a', 'b', 1, 8, 'sha1', done),
  gzip: (done) => zlib.gzip('a', done),
  port: (done) => {
    const { port1, port2 } = new MessageChannel();
    port1.once('message', done);
    storage.run('sender', () => port2.postMessage(1));
  },
  socket: (done) => {
    const server = storage.run('server', () => net.createServer((socket) => socket.end('hi')).listen(0));
    net.connect(server.address().port).on('data', done).on('close', () => server.close());
  },
  dynamicImport: (done) => import('node:path').then(done),
  asyncGenerator: async (done) => {
    const generator = storage.run('maker', async function* () {
      await null;
      yield storage.getStore();
    });
    for await (const inner of generator) console.log('  generator sees', inner);
    done();
  },
  rejection: (done) => {
    let reject;
    new Promise((_, no) => (reject = no)).then(() => {}).catch(done);
    storage.run('rejecter', () => setImmediate(reject));
  },
  combinator: (done) => Promise.all([storage.run('item', () => timers.setImmediate())]).finally(done),
};
(async () => {
  for (const [name, start] of Object.entries(kinds)) {
    const seen = await new Promise((resolve) => storage.run(name, start, () => resolve(storage.getStore())));
    console.log(name, '->', seen, '| outside:', storage.getStore());
  }
})();
