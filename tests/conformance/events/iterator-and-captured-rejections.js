// events.on hands over its backlog before an error, and a captured rejection reaches the error event from a tick.
const { EventEmitter, on, once } = require('node:events');
const emitter = new EventEmitter({ captureRejections: true });
(async () => {
  try {
    for await (const [value] of on(emitter, 'data')) console.log('data', value);
  } catch (error) {
    console.log('iterator threw', error.message, emitter.listenerCount('data'));
  }
})();
emitter.on('work', async () => {
  throw new Error('rejected');
});
emitter.emit('data', 1);
emitter.emit('data', 2);
emitter.emit('work');
once(emitter, 'never').catch((error) => console.log('once rejected', error.message));
const controller = new AbortController();
once(emitter, 'never', { signal: controller.signal }).catch((error) => console.log(error.name, error.cause));
controller.abort('why');
let chain = Promise.resolve();
for (let hop = 1; hop <= 4; hop++) chain = chain.then(() => console.log('hop', hop));
chain.then(() => process.nextTick(() => console.log('tick')));
