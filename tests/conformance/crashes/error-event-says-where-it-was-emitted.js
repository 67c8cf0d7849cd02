// The report of an unheard `error` event has two stacks, and quotes none of the program.
const { EventEmitter } = require('node:events');
class Queue extends EventEmitter {}
const error = new Error('full');
setTimeout(() => new Queue().emit('error', error));
