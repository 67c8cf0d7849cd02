// A file stream calls the functions that a program has put in place of those of `fs`.
const fs = require('fs');

for (const name of ['open', 'read', 'write', 'close']) {
  const original = fs[name];
  fs[name] = (...args) => {
    console.log(name, args.length);
    original(...args);
  };
}

async function abortBeforeAnyChunk() {
  const controller = new AbortController();
  const writing = fs.promises.writeFile('empty.txt', [], { signal: controller.signal });
  controller.abort();
  await writing.catch((error) => console.log(error.name));
}

const output = fs.createWriteStream('note.txt').end('hello');
output.on('close', () => {
  const input = fs.createReadStream('note.txt', 'utf8');
  input.on('data', console.log).on('close', abortBeforeAnyChunk);
});
