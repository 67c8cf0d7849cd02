// The wrapper of a `once` listener is a bound function, and `rawListeners` shows it.
const emitter = new (require('node:events'))();
emitter.once('a', function first() {}).prependOnceListener('a', () => {});
console.log(emitter.rawListeners('a'), emitter.rawListeners('a')[0].length, emitter.listeners('a'));
