// The first message wakes a port. Those that came meanwhile get their tasks when its delivery ends.
const { port1, port2 } = new MessageChannel();
port1.addEventListener('message', ({ data }) => {
  console.log('message', data);
  setTimeout(() => console.log('timer of', data));
});
port2.postMessage(1);
setTimeout(() => console.log('timer 1'));
port1.start();
port2.postMessage(2);
port2.postMessage(3);
setTimeout(() => console.log('timer 2'));
try { port2.postMessage(() => 1); } catch (error) { console.log(error.name, error.message); }
