// A replaced `process.nextTick` reaches Node's own modules. Replaced timers, `Promise` and `Set` do not.
const fs = require('node:fs');
const { once, EventEmitter } = require('node:events');
const { Readable } = require('node:stream');
const timers = require('node:timers/promises');
const util = require('node:util');

const jobs = {
  readFile: (done) => fs.readFile(__filename, done),
  promisedRead: (done) => fs.promises.readFile(__filename).then(done),
  sleep: (done) => timers.setTimeout(1).then(done),
  stream: (done) => Readable.from(['a']).toArray().then(done),
  callbackify: (done) => util.callbackify(async () => 1)(done),
  promisify: (done) => util.promisify((callback) => callback())().then(done),
  randomInt: (done) => require('node:crypto').randomInt(4, done),
  lookup: (done) => require('node:dns').lookup('127.0.0.1', done),
  once(done) {
    const emitter = new EventEmitter();
    once(emitter, 'a').then(done);
    emitter.emit('a');
  },
};
const fakes = [[process, 'nextTick']];
for (const name of ['setTimeout', 'setImmediate', 'queueMicrotask', 'Promise', 'Set']) fakes.push([globalThis, name]);

// Each round ends when the loop is empty, so what is left then never finishes.
function round() {
  const [owner, name] = fakes.shift();
  const original = owner[name];
  const unfinished = new Set(Object.keys(jobs));
  process.once('beforeExit', () => {
    owner[name] = original;
    console.log(name, [...unfinished]);
    if (fakes.length > 0) setImmediate(round);
  });
  owner[name] = function () {};
  for (const job of unfinished) jobs[job](() => unfinished.delete(job));
}
round();
