const fs = require('node:fs');
const { log } = console;

fs.readFile(__filename, () => {
  setTimeout(() => log('timeout'), 0);
  setImmediate(() => log('immediate'));
  process.nextTick(() => log('tick'));
  log('read');
});
log('script');
