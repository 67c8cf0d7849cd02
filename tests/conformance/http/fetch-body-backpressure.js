// A connection is free again only if what is left unread of its body fits the stream's buffer.
const http = require('node:http');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');

const kept = [];
const uses = {
  ignore() {},
  readOne: (response) => response.body.getReader().read(),
  readAll: (response) => response.text(),
  readClone: (response) => response.clone().text(),
  readLate: (response) => sleep(20).then(() => response.text()),
};

async function connectionsFor(size, use) {
  let connections = 0;
  const server = http.createServer((req, res) => res.end('x'.repeat(size))).on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  for (let i = 0; i < 2; i++) {
    const response = await fetch(`http://127.0.0.1:${server.address().port}`);
    kept.push(response);
    await use(response);
    for (let turn = 0; turn < 5; turn++) await new Promise(setImmediate);
  }
  server.closeAllConnections();
  server.close();
  return connections;
}

(async () => {
  for (const [name, use] of Object.entries(uses)) {
    const counts = [];
    for (const size of [16383, 16384, 65536, 100_000, 150_000]) counts.push(await connectionsFor(size, use));
    console.log(name, counts);
  }
})();
