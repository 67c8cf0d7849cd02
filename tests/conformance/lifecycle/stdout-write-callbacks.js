// A write to stdout is made at once and calls back from a tick, which writes in a row with one callback share.
const done = () => console.log('written');
process.stdout.write('a\n', done);
process.nextTick(() => console.log('tick'));
process.stdout.write('b\n', done);
process.stdout.write('c\n', (...args) => console.log('last', args));
setImmediate(() => {
  const original = process.stdout.write;
  process.stdout.write = (text) => original.call(process.stdout, text.toUpperCase());
  console.log('through the replaced write');
  process.stdout.write = original;
  const euro = Buffer.from('€\n');
  process.stdout.write(euro.subarray(0, 1));
  process.stdout.write(euro.subarray(1));
  const { Readable, Writable } = require('node:stream');
  console.log(process.stdout instanceof Writable, process.stdout.isTTY);
  Readable.from(['piped\n']).on('close', () => console.log('still open')).pipe(process.stdout);
});
