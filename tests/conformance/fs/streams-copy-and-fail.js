// File streams copy through a pipeline, batch queued writes, honour ranges, and close after an error or a destroy.
const fs = require('node:fs');
const { Transform } = require('node:stream');
const { pipeline, finished } = require('node:stream/promises');
const consumers = require('node:stream/consumers');

function watch(name, stream) {
  for (const event of ['open', 'end', 'finish', 'drain', 'close']) stream.on(event, () => console.log(name, event));
  return stream.on('error', (error) => console.log(name, 'error', error.code));
}
const closed = (stream) => new Promise((resolve) => stream.on('close', resolve));

(async () => {
  const log = watch('log', fs.createWriteStream('log.txt', { highWaterMark: 8 }));
  for (const word of ['alpha ', 'beta ', 'γάμμα']) console.log(log.write(word, () => console.log(log.bytesWritten)));
  await finished(log.end());

  const upper = new Transform({ transform: (text, _, done) => done(null, String(text).toUpperCase()) });
  const source = fs.createReadStream('log.txt', { encoding: 'utf8', highWaterMark: 4 });
  await pipeline(source, upper, fs.createWriteStream('upper.txt'));
  console.log(fs.readFileSync('upper.txt', 'utf8'), source.bytesRead, source.path);

  await finished(fs.createWriteStream('upper.txt', { flags: 'r+', start: 1 }).end('--'));
  console.log(await consumers.text(fs.createReadStream('upper.txt', { start: 0, end: 6 })));
  console.log(await consumers.buffer(fs.createReadStream('upper.txt', { end: 2 })));

  await closed(watch('missing', fs.createReadStream('missing.txt')));
  await closed(watch('directory', fs.createReadStream('.')).resume());
  await closed(watch('nowhere', fs.createWriteStream('missing/file')).end('lost', (error) => console.log(error.code)));
  await closed(watch('early', fs.createReadStream('log.txt')).destroy());

  const busy = watch('busy', fs.createWriteStream('busy.txt'));
  await new Promise((resolve) => busy.write('first', resolve));
  busy.write('in flight', (error) => console.log('written', error?.code));
  busy.destroy();
  await closed(busy);

  const handle = await fs.promises.open('log.txt');
  await closed(watch('handle', handle.createReadStream({ start: 6 })).on('data', (data) => console.log(`${data}`)));
  fs.createReadStream('log.txt').pipe(process.stdout);
})();
