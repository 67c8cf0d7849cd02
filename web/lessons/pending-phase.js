const net = require('node:net');

const server = net.createServer((socket) => {
  socket.resume();
  server.close();
});

server.listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  const client = net.connect(port, '127.0.0.1');
  client.on('connect', () => setTimeout(() => {
    setImmediate(() => console.log('check'));
    client.end(() => console.log('pending'));
    console.log('timers');
  }, 10));
});
