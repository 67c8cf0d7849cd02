const { EventEmitter } = require('node:events');
const door = new EventEmitter();

process.nextTick(() => console.log('tick'));
door.on('knock', () => console.log('who is it?'));
console.log('before');
door.emit('knock');
console.log('after');
