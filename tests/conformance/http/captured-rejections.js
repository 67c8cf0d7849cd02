// Under captureRejections, a handler that rejects answers 500, cuts a started response, or destroys its connection.
require('events').captureRejections = true;
const http = require('http');
const net = require('net');

const web = http.createServer(async (request, response) => {
  response.setHeader('X-Secret', 'yes');
  if (request.url === '/started') response.write('part');
  throw new Error('handler failed');
});
const raw = net.createServer(async (socket) => {
  socket.on('error', (error) => console.log('socket:', error.message));
  throw new Error('connection failed');
});

const visit = (server, path) =>
  new Promise((resolve) => {
    const request = http.get({ host: '127.0.0.1', port: server.address().port, path, agent: false }, (response) => {
      console.log(response.statusCode, response.headers['x-secret']);
      response.on('data', (part) => console.log(`${part}`)).on('error', (error) => console.log(error.message));
    });
    request.on('error', (error) => console.log(error.code)).on('close', () => setImmediate(resolve));
  });

(async () => {
  await visit(web.listen(0), '/');
  await visit(web, '/started');
  await visit(raw.listen(0), '/');
  web.close();
  raw.close();
})();
