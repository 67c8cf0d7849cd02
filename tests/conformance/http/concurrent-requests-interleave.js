// Three requests at once: poll serves sockets in epoll's order, so a reply overtakes a newly accepted request.
const http = require('node:http');
const server = http.createServer((req, res) => {
  console.log('handler', req.url);
  res.end(req.url);
});
server.on('connection', () => console.log('connection'));
server.listen(0, '127.0.0.1', () => {
  let open = 3;
  for (const path of ['/a', '/b', '/c']) {
    http.get({ host: '127.0.0.1', port: server.address().port, path, agent: false }, (res) => {
      res.on('data', (body) => console.log('reply', String(body)));
      res.on('end', () => --open || server.close(() => console.log('closed')));
    });
  }
});
