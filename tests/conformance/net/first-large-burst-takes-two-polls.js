// The first large write on a connection does not arrive in one poll, so an immediate gets in before its end.
const net = require('node:net');
const receive = (size) =>
  new Promise((resolve) => {
    const server = net.createServer((socket) => socket.write(Buffer.alloc(size))).listen(0, '127.0.0.1', () => {
      let received = 0;
      const client = net.connect(server.address().port, '127.0.0.1');
      client.on('data', (chunk) => (received += chunk.length));
      client.once('data', () => setImmediate(() => {
        console.log(size, received === size ? 'whole' : 'in part');
        client.resume().end().on('close', () => server.close(resolve));
      }));
    });
  });
receive(60_000).then(() => receive(150_000)).then(() => receive(250_000)).then(() => receive(1_000_000));
