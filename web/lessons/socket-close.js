const net = require('node:net');

const server = net.createServer((socket) => {
  socket.resume();
  server.close();
});

server.listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  const client = net.connect(port, '127.0.0.1');
  client.on('close', () => console.log('close'));
  client.on('connect', () => {
    client.destroy();
    setImmediate(() => console.log('immediate'));
    console.log('destroyed');
  });
});
