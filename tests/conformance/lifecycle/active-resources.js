// getActiveResourcesInfo lists requests, then handles, then the timers and immediates that are ref'd.
const fs = require('node:fs');
const show = (label) => console.log(label, process.getActiveResourcesInfo().filter((name) => name !== 'PipeWrap'));
const timer = setTimeout(() => {}, 5000);
setTimeout(() => {}, 5000).unref();
const immediate = setImmediate(() => {});
const { port1 } = new MessageChannel();
port1.on('message', () => {});
fs.stat('.', () => {
  show('in the callback');
  clearTimeout(timer);
  port1.close();
  fs.promises.stat('.');
  process.once('beforeExit', () => show('at the end'));
});
show('at the start');
clearImmediate(immediate);
