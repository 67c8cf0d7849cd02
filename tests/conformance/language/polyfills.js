// Node's own code does not use the program's replacements for built-ins.
const EventEmitter = require('node:events');
const used = [];
// Node makes stdout on first use, with code that is less careful.
console.log('start');
Array.prototype.map = () => void (used[used.length] = 'map');
Array.prototype.join = () => void (used[used.length] = 'join');
Object.keys = () => void (used[used.length] = 'keys');
const NativePromise = Promise;
global.Promise = class Mine {};

console.log({ list: [1, { deep: new Map([[1, 2]]) }] });
console.table([{ a: 1 }]);
const emitter = new EventEmitter();
EventEmitter.once(emitter, 'go').then((values) => {
  [1].map();
  console.log(values, used, Promise.name, Promise === NativePromise);
});
setImmediate(() => emitter.emit('go', 1));
