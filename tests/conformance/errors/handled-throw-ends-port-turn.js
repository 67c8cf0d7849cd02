// After a message listener throws, the port's other messages wait for the next iteration.
process.on('uncaughtException', (error) => console.log('handled', error.message));
const { port1, port2 } = new MessageChannel();
port1.on('message', (n) => {
  console.log('message', n);
  if (n === 3) return port1.close();
  setImmediate(() => console.log('immediate after', n));
  if (n === 1) throw new Error('from the listener');
});
for (const n of [1, 2, 3]) port2.postMessage(n);
