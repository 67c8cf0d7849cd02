// Writable and Duplex convert both ways, and pipeline and finished take web streams as they are.
const { Duplex, PassThrough, Readable, Writable, isErrored } = require('node:stream');
const { finished, pipeline } = require('node:stream/promises');
const upper = () => new TransformStream({ transform: (chunk, controller) => controller.enqueue(`${chunk}`.toUpperCase()) });
const sink = (name) => new WritableStream({
  write: (chunk) => console.log(name, 'got', chunk),
  close: () => console.log(name, 'closed'),
  abort: (reason) => console.log(name, 'aborted:', reason.message),
});
(async () => {
  const slow = new Writable({
    highWaterMark: 1,
    write: (chunk, encoding, done) => setImmediate(() => done(console.log('slow got', `${chunk}`))),
  });
  await Readable.toWeb(Readable.from(['a', 'b'])).pipeTo(Writable.toWeb(slow));
  console.log('finished:', slow.writableFinished);

  await pipeline(Readable.from(['c', 'd']), Writable.fromWeb(sink('converted'), { objectMode: true }));
  await pipeline(Readable.from(['e']), upper(), sink('direct'));
  const failing = Readable.from((function* () { throw new Error('source failed'); })());
  await pipeline(failing, sink('victim')).catch((error) => console.log('pipeline:', error.message));

  const duplex = Duplex.fromWeb(upper(), { objectMode: true }).end('f');
  console.log(await duplex.toArray());
  const { readable, writable } = Duplex.toWeb(new PassThrough());
  const writer = writable.getWriter();
  writer.write('g').then(() => writer.close());
  for await (const chunk of readable) console.log(chunk);
  await finished(readable);

  const source = new Readable({ read() {} });
  source.on('error', (error) => console.log('destroyed by cancel:', error.message));
  await Readable.toWeb(source).cancel(new Error('enough'));
  const cut = new Readable({ read() {} });
  const web = Readable.toWeb(cut);
  cut.destroy();
  await web.getReader().read().catch((error) => console.log(error.name, error.cause.code, isErrored(web)));
})();
