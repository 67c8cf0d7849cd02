// Makes seeded calls on streams in any order, from inside their own hooks and listeners too, and prints what happens.
const stream = require('node:stream');

const SEED = 1;
const COUNT = 120;

let state;
let events;
const below = (limit) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % limit;
const pick = (...choices) => choices[below(choices.length)];
const show = (value) => (value instanceof Error ? (value.code ?? value.message) : String(value));
const log = (...words) => events.push(words.map(show).join(':'));
const now = (run) => run();
const anyPace = () => pick(now, now, process.nextTick, queueMicrotask);
const mishap = (odds) => (below(odds) === 0 ? new Error('mishap') : undefined);
const chunk = () => pick('a', 'bc', 'é€', 'defgh', '', Buffer.from([0xe2, 0x82]), Buffer.from('x'));
const told =
  (name) =>
  (...args) =>
    log(name, ...args);

const EVENTS = ['end', 'finish', 'close', 'drain', 'pause', 'resume', 'prefinish', 'error'];
const READ_FLAGS = ['readable', 'readableLength', 'readableFlowing', 'readableEnded', 'readableHighWaterMark'];
const WRITE_FLAGS = ['writable', 'writableLength', 'writableNeedDrain', 'writableEnded', 'writableFinished'];

/** An emitter with the methods of a stream from before `Readable`, some of them missing. */
function oldStyle() {
  const made = Object.assign(new stream.Stream(), { readable: true, writable: below(2) === 0 });
  for (const name of ['pause', 'resume', 'destroy', 'close', 'write', 'end']) {
    if (below(3) > 0) made[name] = () => log('old', name);
  }
  return made.on('error', told('old error')).on('close', told('old close'));
}

function* letters() {
  try {
    for (const letter of 'pqr') yield letter;
  } catch (error) {
    log('caught', error);
    if (below(2) === 0) yield 'again';
  } finally {
    log('letters closed');
  }
}

function play() {
  let budget = 4 + below(14);
  const objectMode = below(4) === 0;
  const old = oldStyle();
  const hook =
    (name) =>
    (...args) => {
      log(name);
      if (below(5) === 0) act();
      anyPace()(() => args.at(-1)(mishap(15)));
    };
  const options = {
    objectMode,
    highWaterMark: pick(0, 1, 2, 4, 16),
    autoDestroy: below(5) > 0,
    emitClose: below(8) > 0,
    allowHalfOpen: below(2) === 0,
  };
  const hooks = {
    read() {
      log('_read');
      if (budget > 0 && below(2) === 0) anyPace()(() => budget-- > 0 && this.push(pick(chunk(), chunk(), null)));
      if (below(5) === 0) act();
    },
    write: hook('_write'),
    writev: pick(undefined, hook('_writev')),
    final: pick(undefined, hook('_final')),
    construct: pick(undefined, undefined, undefined, hook('_construct')),
  };
  const subject = pick(
    () => new stream.Readable({ ...options, ...hooks }),
    () => new stream.Writable({ ...options, ...hooks }),
    () => new stream.Duplex({ ...options, ...hooks, readable: below(6) > 0, writable: below(6) > 0 }),
    () => new stream.PassThrough(options),
    () => stream.Readable.from(letters(), options),
    () => stream.Readable.wrap(old, options),
  )();
  const listener =
    (name) =>
    (...args) => {
      log(name, ...args);
      if (below(4) === 0) act();
    };
  for (const name of EVENTS) subject.on(name, listener(name));

  const sides = () => ({ readable: pick(undefined, true, false), writable: pick(undefined, true, false) });
  const sink = () => new stream.Writable({ objectMode, highWaterMark: 2, write: hook('sink') }).on('error', told('!'));
  const calls = [
    () => stream.finished(pick(subject, subject, old), pick({}, sides()), told('finished')),
    () => below(2) === 0 && stream.destroy(pick(subject, old), mishap(2)),
    () => old.emit(pick('data', 'data', 'end', 'finish', 'close'), chunk()),
    () => log(...[...READ_FLAGS, ...WRITE_FLAGS].map((flag) => subject[flag])),
  ];
  if (subject.read) {
    calls.push(
      () => log('push', subject.push(pick(chunk(), chunk(), chunk(), null))),
      () => log('push', subject.push(chunk())),
      () => log('unshift', subject.unshift(chunk())),
      () => log('read', subject.read(pick(undefined, undefined, 0, 1, 2, 3, 9))),
      () => log('read', subject.read()),
      () => subject[pick('pause', 'resume', 'unpipe')](),
      () => subject[pick('on', 'once')]('data', listener('data')),
      () => subject[pick('on', 'once')]('readable', listener('readable')),
      () => subject.removeAllListeners(pick('data', 'readable')),
      () => !objectMode && subject.setEncoding(pick('utf8', 'hex')),
      () => below(2) === 0 && stream.pipeline(subject, sink(), told('pipeline')),
    );
  }
  if (subject.cork) {
    calls.push(
      () => log('write', subject.write(chunk())),
      () => log('write', subject.write(chunk(), listener('written'))),
      () => subject[pick('cork', 'uncork')](),
      () => subject.end(pick(undefined, chunk()), pick(undefined, told('ended'))),
      () => below(3) === 0 && stream.pipeline(pick(letters(), old), subject, told('pipeline')),
    );
  }

  function act() {
    if (budget-- <= 0) return;
    try {
      pick(...calls)();
    } catch (error) {
      log('threw', error);
    }
  }
  (function actAndGoOn() {
    act();
    log('|');
    if (budget > 0) anyPace()(actAndGoOn);
  })();
}

process.on('uncaughtException', told('uncaught'));

function run(seed) {
  state = Math.imul(seed, 2654435761) >>> 0;
  events = [];
  setImmediate(() => {
    console.log(`#${seed} ${JSON.stringify(events.join(' '))}`);
    if (seed + 1 < SEED + COUNT) setImmediate(run, seed + 1);
  });
  play();
}
setImmediate(run, SEED);
