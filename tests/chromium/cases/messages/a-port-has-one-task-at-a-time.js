// The task for a port's next message is queued only when the last one's has ended.
const { port1, port2 } = new MessageChannel();
port1.addEventListener('message', ({ data }) => console.log('message', data));
port2.postMessage(1);
setTimeout(() => console.log('timer 1'));
port1.start();
port2.postMessage(2);
setTimeout(() => console.log('timer 2'));
try { port2.postMessage(() => 1); } catch (error) { console.log(error.name, error.message); }
