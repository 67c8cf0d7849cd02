// A file that is empty at fstat and written before the read takes one more read, except on Node 18.
process.env.UV_THREADPOOL_SIZE = 1;
const fs = require('node:fs');
fs.writeFileSync('a.txt', 'old');
fs.promises.readFile('a.txt', 'utf8').then((text) => console.log('read', text));
fs.promises
  .writeFile('a.txt', 'new')
  .then(() => fs.promises.access('a.txt'))
  .then(() => console.log('written'));
