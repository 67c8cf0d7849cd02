// Cancelling a body that is still arriving closes its connection, and fetch opens another at once.
const http = require('node:http');
let connections = 0;
const server = http.createServer((req, res) => res.end('x'.repeat(Number(req.url.slice(1)))));
server.on('connection', () => connections++);
server.listen(0, '127.0.0.1', async () => {
  for (const size of [10, 150_000, 150_000, 10]) {
    const response = await fetch(`http://127.0.0.1:${server.address().port}/${size}`);
    await response.body.cancel();
    for (let turn = 0; turn < 12; turn++) await new Promise(setImmediate);
    console.log(size, 'connections', connections);
  }
  process.exit();
});
