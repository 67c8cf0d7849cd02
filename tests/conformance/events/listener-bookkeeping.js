// An emit calls the listeners that were there when it began, and adding or removing one is itself an event.
const EventEmitter = require('node:events');
const emitter = new EventEmitter();
emitter.on('removeListener', (name, listener) => console.log('removed', name, listener.listener ? 'a wrapper' : listener.name));
emitter.on('newListener', (name, listener) => console.log('adding', name, listener.name, emitter.listenerCount(name)));
function first() {
  console.log('first');
  emitter.off('go', second).on('go', third);
}
function second() {
  console.log('second');
}
function third() {
  console.log('third');
}
emitter.once('go', first).on('go', second);
console.log(emitter.listeners('go'), emitter.rawListeners('go')[0].listener, emitter.eventNames());
console.log(emitter.emit('go'), emitter.emit('go'));
emitter.once('alone', second).emit('alone');
emitter.removeAllListeners();
console.log(emitter, process.eventNames());

function Old() {
  EventEmitter.call(this);
}
Object.setPrototypeOf(Old.prototype, EventEmitter.prototype);
const mixed = Object.assign({}, EventEmitter.prototype);
for (const each of [new Old(), mixed]) each.on('go', second).emit('go');

process.on('warning', (warning) => console.log(warning.name, warning.count, warning.message));
emitter.setMaxListeners(1).on('many', first).on('many', first).on('many', first);
emitter.on(EventEmitter.errorMonitor, (value) => console.log('monitor', value));
for (const attempt of [() => emitter.emit('error', 'text'), () => emitter.on('x'), () => emitter.setMaxListeners(-1)]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
