// Parallel fetches each open a connection, and one made straight after a reply cannot yet reuse that connection.
const http = require('node:http');
let connections = 0;
const server = http.createServer((req, res) => setTimeout(() => res.end(req.url), Number(req.url.slice(1))));
server.on('connection', () => connections++);
server.listen(0, '127.0.0.1', async () => {
  const get = async (delay) => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}/${delay}`);
    if (delay === 0) setImmediate(() => console.log('immediate'));
    console.log(await response.text(), 'connections:', connections);
  };
  for (let round = 0; round < 3; round++) await get(0);
  await new Promise((resolve) => setTimeout(resolve, 20));
  await Promise.all([get(180), get(60), get(120)]);
  server.close();
  server.closeAllConnections();
});
