const fs = require('node:fs');

for (const name of ['a', 'b', 'c']) fs.readFile(__filename, () => console.log(name));
