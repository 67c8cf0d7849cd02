const fs = require('node:fs');

const names = Array.from({ length: 8 }, (_, index) => `${index}.txt`);
for (const name of names) fs.writeFileSync(name, name);
Promise.all(names.map((name) => fs.promises.readFile(name, 'utf8'))).then((texts) => console.log(texts.join()));
