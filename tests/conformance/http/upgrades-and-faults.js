// An upgrade, 100 Continue, a reply that is not HTTP, a refused connection, a request timeout and bad arguments.
const http = require('http'),
  net = require('net');
const server = http.Server((req, res) => {
  res.end('x');
});
server.on('upgrade', (req, socket, head) => {
  console.log('up', req.headers.upgrade, head);
  socket.write('HTTP/1.1 101 Switching Protocols\r\nUpgrade: ws\r\nConnection: Upgrade\r\n\r\n');
  socket.pipe(socket);
});
server.listen(0, 'localhost', () => {
  const { port } = server.address();
  http
    .request({ port, headers: { Connection: 'Upgrade', Upgrade: 'ws' } })
    .end()
    .on('upgrade', (res, socket, head) => {
      console.log('got', res.statusCode);
      socket
        .end('hi')
        .on('data', (data) => console.log('' + data))
        .on('close', expectContinue);
    });
  function expectContinue() {
    const request = http.request({ port, method: 'POST', headers: { Expect: '100-continue' } }, (res) => {
      console.log(res.statusCode, Object.keys(res.headers));
      res.resume().on('end', () => setTimeout(talkToOtherProtocol, 20));
    });
    request
      .on('continue', () => {
        console.log('continue');
        request.end('b');
      })
      .on('information', (info) => console.log(info.statusCode));
  }
  function talkToOtherProtocol() {
    server.close();
    const other = net
      .createServer((socket) => socket.end('nonsense\r\n'))
      .listen(0, () => {
        const otherPort = other.address().port;
        http.get({ port: otherPort }).on('error', (error) => {
          console.log(error.code, error.message);
          other.close();
          setTimeout(
            () =>
              http
                .get({ port: otherPort })
                .on('error', (error) => console.log(error.code, Object.keys(error)))
                .on('close', sendHalfARequest),
            20,
          );
        });
      });
  }
  function sendHalfARequest() {
    const other = http
      .createServer({ headersTimeout: 50, requestTimeout: 100, connectionsCheckingInterval: 30 }, () => {})
      .listen(0, () => {
        net
          .connect(other.address().port)
          .on('data', (data) => console.log(JSON.stringify('' + data)))
          .on('close', () => other.close())
          .write('GET / HT');
      });
  }
  for (const attempt of [
    () => http.get('https://localhost'),
    () => http.get('nope'),
    () => http.get({ path: '/a b' }),
    () => net.connect(),
    () => net.connect(70000),
    () => net.createServer().listen(-1),
    () => server.listen(0),
    () => net.createServer(1),
    () => require('dns').lookup('localhost'),
    () => new Headers({ 'a b': 1 }),
    () => new Response('', { status: 99 }),
  ])
    try {
      attempt();
    } catch (error) {
      console.log(error.name, error.code, error.message);
    }
  console.log(net.isIP('::1'), net.isIP('1.2.3'), net.isIPv6('fe80::1%eth0'), server.address().address);
});
