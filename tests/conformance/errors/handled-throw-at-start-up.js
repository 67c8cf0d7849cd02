// The first poll runs V8's own tasks before any port, and the drain after one makes up for an abandoned drain.
process.on('uncaughtException', (error) => console.log(error.message));
const { port1, port2 } = new MessageChannel();
port1.once('message', () => console.log('message'));
setImmediate(() => console.log('immediate'));
process.nextTick(() => {
  throw new Error('thrown');
});
process.nextTick(() => {
  console.log('second tick');
  port2.postMessage(0);
});
