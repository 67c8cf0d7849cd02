const net = require('node:net');

// Nothing listens on port 1.
const socket = net.connect(1, '127.0.0.1');

socket.on('error', (error) => {
  console.log('error:', error.code);
});
socket.on('close', () => console.log('close'));
console.log('connecting');
