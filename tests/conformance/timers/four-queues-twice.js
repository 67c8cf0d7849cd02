// In an I/O callback the immediate always beats the timer, though at the top level they race.
const fs = require('node:fs');
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
Promise.resolve()
  .then(() => console.log('promise'));
process.nextTick(() => console.log('nextTick'));

fs.readFile(__filename, function onRead() {
  setTimeout(() => console.log('timeout 2'), 0);
  setImmediate(() => console.log('immediate 2'));
  process.nextTick(() => console.log('tick 2'));
});
