// zlib makes one pool trip for each write and each buffer of output, and one more to finish.
process.env.UV_THREADPOOL_SIZE = '1';
const crypto = require('node:crypto');
const zlib = require('node:zlib');
const text = 'Pack my box with five dozen liquor jugs.';
for (const name of ['gzip', 'deflate', 'deflateRaw']) console.log(zlib[`${name}Sync`](text).toString('base64'));
console.log(zlib.deflateSync('.'.repeat(33)).toString('base64'), zlib.gzipSync(''));
console.log(String(zlib.unzipSync(Buffer.concat([zlib.gzipSync('two '), zlib.gzipSync('members')]))));
for (const input of [Buffer.from('not gzip'), zlib.gzipSync(text).subarray(0, 20)]) {
  try {
    zlib.gunzipSync(input);
  } catch (error) {
    console.log(error.message, { ...error });
  }
}
/** Counts trips by keeping one job of its own in the single thread's queue. */
function countTrips(label, start) {
  return new Promise((resolve) => {
    let trips = 0;
    let result;
    const count = () =>
      crypto.pbkdf2('', '', 3000, 8, 'sha1', () =>
        result ? resolve(console.log(label, result, trips + 1)) : (trips++, count()),
      );
    start((error, output) => (result = error?.code ?? output.length));
    count();
  });
}
(async () => {
  await countTrips('gzip', (done) => zlib.gzip(text, done));
  await countTrips('gunzip', (done) => zlib.gunzip(zlib.gzipSync(text.repeat(1000)), done));
  await countTrips('bad', (done) => zlib.inflate('nonsense', done));
  const gzip = zlib.createGzip();
  for (const event of ['data', 'finish', 'end', 'close']) gzip.on(event, (chunk) => console.log(event, chunk?.length));
  gzip.write('one', () => console.log('written'));
  gzip.flush(() => {
    console.log('flushed');
    gzip.end('two');
  });
})();
