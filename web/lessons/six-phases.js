const { port1, port2 } = new MessageChannel();

port2.on('close', () => console.log('close'));
port2.on('message', () => {
  console.log('poll');
  port2.close();
});

setTimeout(() => {
  console.log('timers');
  setImmediate(() => console.log('check'));
  port1.postMessage('hello');
}, 10);
