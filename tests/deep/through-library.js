// A listener that emits its own event, so that Node's library is between the calls.
console.log('before');
const emitter = new (require('events'))();
emitter.on('again', () => emitter.emit('again'));
emitter.emit('again');
