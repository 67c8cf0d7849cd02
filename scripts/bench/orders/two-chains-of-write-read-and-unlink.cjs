const fs = require('node:fs/promises');

/** @param {string} name */
async function chain(name) {
  await fs.writeFile(name, `text of ${name}`);
  const text = await fs.readFile(name, 'utf8');
  await fs.unlink(name);
  console.log(text);
}

chain('a.txt');
chain('b.txt');
