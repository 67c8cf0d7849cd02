// A head is Latin-1, unless it leaves in one write with a string body, whose encoding it then shares.
const http = require('http');

const senders = {
  '/string': (response) => response.end('hi'),
  '/buffer': (response) => response.end(Buffer.from('hi')),
  '/empty': (response) => response.end(),
  '/chunks': (response) => response.write('hi') && response.end(),
  '/flushed': (response) => (response.flushHeaders(), response.end('hi')),
};
const server = http.createServer((request, response) => senders[request.url](response.setHeader('Dish', 'crêpe')));
const { port } = server.listen(0).address();

(async () => {
  for (const path of Object.keys(senders)) {
    const response = await new Promise((resolve) => http.get({ host: '127.0.0.1', port, path, agent: false }, resolve));
    console.log(path, response.resume().headers.dish);
  }
  server.close();
})();
