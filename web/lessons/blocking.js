const fs = require('node:fs');

setTimeout(() => console.log('10 ms timer'), 10);
fs.stat(__filename, () => console.log('stat'));

const end = Date.now() + 300;
while (Date.now() < end);
console.log('300 ms of work done');
