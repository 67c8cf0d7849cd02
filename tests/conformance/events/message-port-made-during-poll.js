// A port made while ports are being served waits an iteration, and from then on follows the port that made it.
function listen(name, onMessage = () => {}) {
  const { port1, port2 } = new MessageChannel();
  port1.on('message', (round) => {
    console.log(name, round);
    onMessage(round);
    if (round === 2) port1.close();
  });
  return port2;
}
const first = listen('first', (round) => {
  if (round === 2) return;
  const made = listen('made by first');
  made.postMessage(1);
  setImmediate(() => {
    console.log('immediate');
    for (const port of [second, made, first]) port.postMessage(2);
  });
});
const second = listen('second');
first.postMessage(1);
second.postMessage(1);
