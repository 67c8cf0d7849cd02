// A port keeps its messages while it has no listener, and finishes the batch during which it is closed.
const { port1, port2 } = new MessageChannel();
for (let n = 1; n <= 4; n++) port2.postMessage({ n });
console.log('ref', port1.hasRef());
setImmediate(() => {
  port1.once('message', ({ n }) => {
    console.log('once', n, port1.hasRef());
    setImmediate(() => {
      console.log('immediate');
      port1.onmessage = ({ data, type }) => {
        console.log(type, data);
        port1.close();
      };
      port1.on('close', () => console.log('close', port1.hasRef()));
    });
  });
  console.log('ref', port1.hasRef());
});
