// What a server writes for each way of answering, and for requests that it cannot parse.
const http = require('node:http');
const net = require('node:net');
const attempt = (action) => {
  try {
    action();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
const routes = {
  '/whole': (res) => res.end('héllo'),
  '/head-first': (res) => res.writeHead(404, { 'Content-Type': 'text/plain' }).end('no'),
  '/empty': (res) => res.writeHead(204).end('ignored'),
  '/fields': (res) => {
    res.setHeader('Set-Cookie', ['a=1', 'b=2']).setHeader('X-Count', 3).appendHeader('x-count', '4');
    console.log(res.getHeaders(), res.getHeaderNames(), res.hasHeader('X-COUNT'));
    attempt(() => res.setHeader('bad name', 1));
    attempt(() => res.setHeader('x', undefined));
    attempt(() => res.setHeader('x', 'a\nb'));
    attempt(() => res.writeHead(42));
    attempt(() => res.write(42));
    res.writeHead(201, 'Made', { Trailer: 'X-Sum' }).write('a');
    attempt(() => res.setHeader('late', 1));
    attempt(() => res.writeHead(200));
    res.addTrailers({ 'X-Sum': 7 });
    res.on('error', (error) => console.log(error.code)).end('b');
    res.end('c');
  },
};
const server = http.createServer((req, res) => {
  res.sendDate = false;
  console.log(req.method, req.url, req.httpVersion, req.headers);
  routes[req.url](res);
});
const send = (text) =>
  new Promise((resolve) => {
    let reply = '';
    const socket = net.connect(server.address().port, '127.0.0.1').setEncoding('utf8');
    socket.on('data', (part) => (reply += part)).on('close', () => resolve(console.log(JSON.stringify(reply))));
    socket.write(text);
  });
const get = (path, extra = 'Connection: close\r\n') => `GET ${path} HTTP/1.1\r\nHost: x\r\n${extra}\r\n`;
server.listen(0, '127.0.0.1', async () => {
  await send(
    get('/whole', 'A: 1\r\na: 2\r\nCookie: x\r\nCookie: y\r\nHost: z\r\n') + get('/head-first', '') + get('/empty'),
  );
  await send(get('/fields'));
  await send('GET /head-first HTTP/1.0\r\n\r\n');
  await send(get('/whole').replace('GET', 'HEAD'));
  await send(get('/whole', 'Expect: 100-continue\r\nConnection: close\r\n'));
  await send('hello there\r\n');
  await send(get('/whole', `X: ${'a'.repeat(17000)}\r\n`));
  server.close();
});
