// Seeded stream programs keep Node's order of events, ticks and microtasks. Each line is one program's digest.
const { Readable, Writable, Duplex, Transform, PassThrough, pipeline, finished, promises } = require('node:stream');

const FIRST_SEED = 1;
const PROGRAMS = 60;
const SHOW_EVENTS = false;

function play(seed, report) {
  let state = seed * 2654435761;
  const below = (n) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % n;
  const oneIn = (n) => below(n) === 0;
  const pick = (...choices) => choices[below(choices.length)];
  const events = [];
  const show = (value) => (value instanceof Error ? (value.code ?? value.message) : String(value));

  // Some events start a chain of ticks and one of microtasks, so that a hop too many or too few changes the order.
  let busy = true;
  function log(...words) {
    busy = true;
    events.push(words.map(show).join(':'));
    if (events.length > 600 || !oneIn(3)) return;
    const count = (queue, mark, left) =>
      queue(() => events.push(mark + left) && left > 0 && count(queue, mark, left - 1));
    count(process.nextTick, 't', 2);
    count(queueMicrotask, 'm', 5);
  }
  const now = (run) => run();
  const anyPace = () => pick(now, now, process.nextTick, queueMicrotask, setImmediate);
  const told =
    (name) =>
    (...args) =>
      log(name, args.length, ...args);
  const mishap = (name, odds) => (oneIn(odds) ? new Error(name) : undefined);

  const objectMode = oneIn(2);
  const controller = new AbortController();
  const streams = [];
  let made = 0;
  const chunk = () => 'abcdefgh'[made++ % 8].repeat(1 + below(3));

  function hook(name, odds) {
    const pace = anyPace();
    return (...args) => {
      log(name, ...args.slice(0, -1));
      pace(() => args.at(-1)(mishap(name, odds) ?? (name.endsWith('destroy') ? args[0] : undefined)));
    };
  }

  function options(name) {
    return {
      objectMode,
      highWaterMark: pick(0, 1, 2, 3, 5, undefined),
      autoDestroy: !oneIn(8),
      construct: oneIn(6) ? hook(`${name}.construct`, 8) : undefined,
      destroy: oneIn(5) ? hook(`${name}.destroy`, 8) : undefined,
      signal: oneIn(10) ? controller.signal : undefined,
      encoding: !objectMode && oneIn(4) ? 'utf8' : undefined,
    };
  }

  function reading(name) {
    const pace = anyPace();
    let left = below(6);
    return {
      read() {
        log(`${name}.read`);
        pace(() => {
          if (oneIn(30)) return this.destroy(mishap(name, 2));
          do log('pushed', this.push(left > 0 ? chunk() : null));
          while (left-- > 0 && oneIn(3));
        });
      },
    };
  }

  function writing(name) {
    const writev = hook(`${name}.writev`, 20);
    return {
      write: hook(`${name}.write`, 25),
      writev: oneIn(3) ? (writes, done) => writev(writes.length, done) : undefined,
      final: oneIn(3) ? hook(`${name}.final`, 8) : undefined,
    };
  }

  function watched(name, stream) {
    const names = ['end', 'finish', 'close', 'drain', 'pause', 'resume', 'prefinish', 'pipe', 'unpipe'];
    for (const event of names) stream.on(event, () => log(`${name} ${event}`));
    stream.on('error', (error) => log(`${name} error`, error));
    streams.push(stream);
    return stream;
  }

  function* values() {
    try {
      for (let left = below(5); left > 0; left--) yield oneIn(5) ? Promise.resolve(chunk()) : chunk();
      if (oneIn(8)) throw new Error('values');
    } finally {
      log('values closed');
    }
  }
  async function* asyncValues() {
    for (const value of values()) yield oneIn(3) ? await new Promise(setImmediate).then(() => value) : value;
  }
  async function* relay(input) {
    for await (const value of input) yield log('relay', value) ?? value;
  }
  async function consume(input) {
    for await (const value of input) {
      log('got', value);
      if (oneIn(10)) break;
      if (oneIn(3)) await new Promise(anyPace());
    }
    return 'consumed';
  }

  const source = () =>
    pick(
      () => watched('R', new Readable({ ...options('R'), ...reading('R') })),
      () => watched('F', Readable.from(pick(values, asyncValues)(), pick(undefined, { objectMode }))),
    )();
  const sink = (name = 'W') => watched(name, new Writable({ ...options(name), ...writing(name) }));
  const duplex = () =>
    watched('D', new Duplex({ ...options('D'), ...reading('D'), ...writing('D'), allowHalfOpen: oneIn(2) }));
  function middle() {
    if (oneIn(3)) return watched('P', new PassThrough(options('P')));
    const pace = anyPace();
    const transform = (value, encoding, done) => {
      log('transform', value, encoding);
      pace(() => done(mishap('T', 25), oneIn(4) ? null : value));
    };
    return watched('T', new Transform({ ...options('T'), transform, flush: oneIn(2) ? hook('flush', 8) : undefined }));
  }
  const settled = (name, promise) => promise.then(told(name), told(`${name} failed`));

  function read(stream) {
    const step = (value) => (
      log('step', value),
      oneIn(12) ? Promise.reject(new Error('step')) : pick(value, asLater(value))
    );
    const asLater = (value) => new Promise(anyPace()).then(() => value);
    const limit = pick(undefined, { concurrency: 2 });
    pick(
      () => stream.on('data', told('data')),
      () => stream.on('data', (value) => (log('data', value), stream.pause(), anyPace()(() => stream.resume()))),
      () =>
        stream.on('readable', () => [1, 2].forEach(() => log('read', stream.read(pick(undefined, undefined, 1, 2))))),
      () => stream.once('readable', () => log('read', stream.read())),
      () => settled('loop', consume(stream)),
      () => stream.pipe(sink(), { end: !oneIn(5) }),
      () => [sink('W1'), sink('W2')].forEach((target) => stream.pipe(target)),
      () => read(stream.pipe(middle())),
      () =>
        read(
          watched(
            'H',
            pick(
              () => stream.map(step, limit),
              () => stream.filter(step),
              () => stream.take(2),
              () => stream.drop(1),
            )(),
          ),
        ),
      () => settled('helper', stream[pick('forEach', 'some', 'every', 'find', 'reduce')](step)),
      () => settled('array', stream.toArray()),
    )();
  }

  function write(stream, left = below(7)) {
    if (left === 0) return stream.end(pick(undefined, chunk()), pick(undefined, told('ended')));
    if (oneIn(6)) stream[pick('cork', 'uncork')]();
    const hasRoom = stream.write(chunk(), pick(undefined, undefined, told('written')));
    log('wrote', hasRoom, stream.writableLength);
    const next = () => write(stream, left - 1);
    return !hasRoom && oneIn(2) ? stream.once('drain', next) : pick(now, anyPace())(next);
  }

  function chain() {
    const stages = [pick(source, source, values, () => asyncValues)()];
    while (stages.length < 3 && oneIn(2)) stages.push(pick(middle, middle, () => relay)());
    stages.push(pick(sink, sink, middle, () => consume)());
    if (oneIn(2)) pipeline(...stages, told('pipeline'));
    else settled('pipeline', promises.pipeline(...stages, { end: !oneIn(6), signal: controller.signal }));
  }

  function meddle(left) {
    const stream = pick(...streams);
    const flags = [
      'readable',
      'writable',
      'destroyed',
      'closed',
      'readableFlowing',
      'readableLength',
      'writableNeedDrain',
    ];
    pick(
      () => stream?.destroy(mishap('meddler', 2)),
      () => controller.abort(),
      () => stream && finished(stream, pick({}, { signal: controller.signal }), told('finished')),
      () => stream?.[pick('pause', 'resume', 'unpipe')]?.(),
      () => stream?.unshift?.(chunk()),
      () => log(...flags.map((flag) => stream?.[flag])),
    )();
    if (left > 0) anyPace()(() => meddle(left - 1));
  }

  const both = (stream) => (write(stream), anyPace()(() => read(stream)));
  pick(
    () => read(source()),
    () => write(sink()),
    () => both(middle()),
    () => both(duplex()),
    chain,
    chain,
  )();
  if (oneIn(2)) anyPace()(() => meddle(below(3)));

  const waitForQuiet = (calm) => {
    if (calm === 4) return report(events.join(' '));
    busy = false;
    return setImmediate(() => waitForQuiet(busy ? 0 : calm + 1));
  };
  current = log;
  waitForQuiet(0);
}

let current;
process.on('unhandledRejection', (error) => current('unhandled', error));

function digest(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) >>> 0;
  return hash.toString(36);
}

function run(seed) {
  play(seed, (events) => {
    console.log(seed, SHOW_EVENTS ? events : digest(events));
    if (seed + 1 < FIRST_SEED + PROGRAMS) setImmediate(run, seed + 1);
  });
}
setImmediate(run, FIRST_SEED);
