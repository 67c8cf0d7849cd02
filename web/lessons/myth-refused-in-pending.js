const net = require('node:net');
const { port1, port2 } = new MessageChannel();
port2.once('message', () => console.log('poll'));

setTimeout(() => {
  net.connect(1, '127.0.0.1').on('error', (e) => {
    console.log(e.code);
    port1.postMessage('for the next poll');
    setImmediate(() => console.log('check'));
  });
}, 40);
