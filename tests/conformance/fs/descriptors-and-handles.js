// A descriptor keeps a position, and a FileHandle closes only after the calls that are using it.
const fs = require('node:fs');
const { promisify } = require('node:util');

const fd = fs.openSync('data.bin', 'w+');
console.log(fs.writeSync(fd, 'héllo'), fs.writeSync(fd, Buffer.from('0123456789'), 2, 3), fs.writeSync(fd, '!', 12));
const bytes = Buffer.alloc(16, '.');
console.log(fs.readSync(fd, bytes, 1, 14, 0), bytes, fs.fstatSync(fd).size);
fs.ftruncateSync(fd, 4);
fs.unlinkSync('data.bin');
fs.writeSync(1, 'straight to stdout\n');

fs.read(fd, bytes, 0, 0, 0, (...results) => console.log('an empty read is a tick', results.slice(0, 2)));
Promise.resolve().then(() => console.log('microtask'));
fs.read(fd, { buffer: Buffer.alloc(6), position: 1 }, async (error, count, buffer) => {
  console.log('an unlinked file stays readable', error, count, buffer);
  console.log(await promisify(fs.write)(fd, 'abc', 0));
  await promisify(fs.close)(fd);
  await promisify(fs.read)(fd, bytes, 0, 1, 0).catch((failure) => console.log(failure.message));

  await fs.promises.writeFile('lines.txt', ['one\n', Buffer.from('two\n'), 'three']);
  const handle = await fs.promises.open('lines.txt', 'a+');
  console.log(await handle.write('\nfour'), await handle.read(Buffer.alloc(3), 0, 3, 4));
  console.log(await handle.writev([Buffer.from('\n'), Buffer.from('five')]));
  handle.on('close', () => console.log('close event'));
  handle.stat().then((stats) => console.log('stat', stats.size));
  const closing = handle.close();
  console.log('still open:', handle.fd !== -1);
  await closing;
  await handle.readFile().catch((failure) => console.log(handle.fd, failure.code, failure.syscall, failure.message));

  const again = await fs.promises.open('lines.txt');
  for await (const line of again.readLines()) console.log('line', line);

  const controller = new AbortController();
  const reading = fs.promises.readFile('lines.txt', { signal: controller.signal });
  controller.abort();
  await reading.catch((failure) => console.log(failure.name, failure.code));
  fs.readFile('lines.txt', { signal: controller.signal }, (failure) => console.log('called at once', failure.code));
  console.log('returned');
});
