// Each side of a duplexPair reads the other's writes, and from Node 24 hears of its destruction.
const { duplexPair } = require('stream');

function watchedPair() {
  const sides = duplexPair();
  sides.forEach((side, index) => {
    for (const event of ['data', 'end', 'finish', 'error', 'close']) {
      side.on(event, (value) => console.log(index, event, `${value ?? ''}`));
    }
  });
  return sides;
}

const [client, server] = watchedPair();
client.write('one', () => console.log('written'));
client.end('two');
server.on('end', () => server.end('bye'));
Promise.resolve().then(() => console.log('microtask'));

setImmediate(() => watchedPair()[0].destroy());
setImmediate(() => watchedPair()[0].destroy(new Error('cut')));
