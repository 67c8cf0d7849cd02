// An arrow function's frame is named after the emitter that called it.
const { EventEmitter } = require('node:events');
class Queue extends EventEmitter {}
const limit = 1;
const queue = new Queue().once('grow', () => {
  limit += 1;
});
queue.emit('grow');
