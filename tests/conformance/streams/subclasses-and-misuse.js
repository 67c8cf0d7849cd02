// Streams can be subclassed in both styles, and misuse gives Node's errors.
const stream = require('node:stream');
const util = require('node:util');

const { Readable, Writable, Duplex, Transform, PassThrough, pipeline } = stream;

function Counter(limit) {
  Readable.call(this, { objectMode: true });
  this.left = limit;
}
util.inherits(Counter, Readable);
Counter.prototype._read = function () {
  this.push(this.left > 0 ? this.left-- : null);
};

class Doubler extends Transform {
  constructor() {
    super({ writableObjectMode: true });
  }
  _transform(number, _, done) {
    done(null, `${number * 2}\n`);
  }
  _flush(done) {
    done(null, 'flushed\n');
  }
}

const doubler = new Doubler();
console.log([stream, Readable, Writable, Duplex, PassThrough].map((kind) => doubler instanceof kind));
console.log(doubler.readableHighWaterMark, doubler.writableHighWaterMark, Writable() instanceof Writable);
new Counter(3).pipe(doubler).pipe(process.stdout);

const report = (error) => console.log(error.name, error.code, error.message);
const sink = () => new Writable({ write: (chunk, encoding, done) => done() }).on('error', report);
const misuses = [
  () => sink().write(null),
  () => sink().write(42),
  () => sink().write('text', 'nonsense'),
  () => sink().end().write('late'),
  () => sink().destroy().write('late', report),
  () => sink().pipe(sink()),
  () => new Writable().write('text'),
  () => new Writable({ write: (chunk, encoding, done) => [done(), done()] }).on('error', report).write('twice'),
  () => new Transform().write('text'),
  () => new Readable().on('error', report).resume(),
  () => new Readable().on('error', report).push({}),
  () => new Readable({ highWaterMark: -1 }),
  () => Readable.from(42),
  () => Readable.from([null]).on('error', report).resume(),
  () => stream.finished({}, report),
  () => pipeline(sink()),
  () => pipeline(sink(), report),
  () => pipeline(() => 42, sink(), report),
  () => pipeline(['a'], () => ({}), report),
  () => pipeline(['a'], () => undefined, sink(), report),
  () => Readable.from([]).reduce((a, b) => a + b).catch(report),
];

(async () => {
  for (const misuse of misuses) {
    await new Promise(setImmediate);
    try {
      misuse();
    } catch (error) {
      console.log('thrown:');
      report(error);
    }
  }
})();
