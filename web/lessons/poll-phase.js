const fs = require('node:fs');

fs.readFile(__filename, () => {
  console.log('file read');
});

setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timeout'), 300);
