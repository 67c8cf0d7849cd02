// Seeded programs over web streams, each logged with the microtask in which its events happen.
const [from, to] = [0, 60];
const KIND = ['read', 'loop', 'iter', 'write', 'pipe', 'from', 'signal', 'trans', 'through', 'tee'];
async function scene(seed) {
  let s = ((seed * 2654435761) % 4294967296) + 1;
  const rnd = (n) => ((s = (s * 1664525 + 1013904223) % 4294967296), Math.floor((s / 4294967296) * n));
  rnd(2);
  rnd(2);
  const pick = (...a) => a[rnd(a.length)];
  const out = [];
  let hop = 0;
  const desc = [];
  const log = (t) => out.push(`${t}@${hop}`);
  const count = () => {
    if (++hop < 60) Promise.resolve().then(count);
    else hop = 'T';
  };
  const watch = (n, p) =>
    p.then(
      (v) => log(`${n}=${v?.done ? 'done' : (v?.value ?? '')}`),
      (e) => log(`${n}!${e?.message ?? e}`),
    );
  const answer = (n) => {
    const k = pick('s', 's', 's', 'p', 'p', 'l');
    desc.push(n + ':' + k);
    return () => (k == 's' ? undefined : k == 'p' ? Promise.resolve() : Promise.resolve().then().then().then());
  };
  const failAt = (n) => {
    const k = rnd(7) ? -1 : rnd(3);
    if (k >= 0) desc.push(n + ' fails ' + k);
    let i = 0;
    return () => {
      if (i++ == k) throw n + 'err';
    };
  };
  const hwm = (n) => {
    const h = pick(0, 1, 1, 2);
    desc.push(n + h);
    return { highWaterMark: h };
  };
  const source = () => {
    let i = 0;
    const n = 1 + rnd(3),
      a = answer('pull'),
      st = answer('start'),
      f = failAt('pull'),
      pre = rnd(3) == 0;
    desc.push('n' + n + (pre ? 'pre' : ''));
    return new ReadableStream(
      {
        start(c) {
          if (pre) c.enqueue('p');
          return st();
        },
        pull(c) {
          log('pull');
          f();
          if (i < n) c.enqueue(++i);
          else c.close();
          return a();
        },
        cancel(r) {
          log('cancel ' + r);
          return a();
        },
      },
      hwm('r'),
    );
  };
  const sink = () => {
    const a = answer('write'),
      f = failAt('write');
    return new WritableStream(
      {
        write(c) {
          log('write' + c);
          f();
          return a();
        },
        close() {
          log('close');
          return a();
        },
        abort(r) {
          log('abort ' + r);
          return a();
        },
      },
      { highWaterMark: pick(1, 1, 2) },
    );
  };
  const trans = () => {
    const a = answer('tr'),
      f = failAt('tr');
    return new TransformStream(
      {
        transform(c, k) {
          log('tr' + c);
          f();
          k.enqueue(c);
          return a();
        },
        flush() {
          log('flush');
          return a();
        },
      },
      undefined,
      hwm('t'),
    );
  };
  const readAll = async (n, r) => {
    const rd = r.getReader();
    for (;;) {
      const x = await rd.read();
      log(n + (x.value ?? 'end'));
      if (x.done) return;
    }
  };
  const kind = KIND[seed % KIND.length];
  const kinds = {
    read() {
      const r = source().getReader();
      watch('closed', r.closed);
      for (let i = rnd(5); i >= 0; i--) watch('read', r.read());
      if (!rnd(4)) watch('cancel', r.cancel('c'));
      else if (!rnd(5)) r.releaseLock();
    },
    loop() {
      watch('all', readAll('r', source()));
    },
    iter() {
      const b = rnd(4);
      watch(
        'iter',
        (async () => {
          for await (const c of source()) {
            log('got' + c);
            if (c == b) break;
          }
        })(),
      );
    },
    write() {
      const w = sink().getWriter();
      watch('closed', w.closed);
      for (let i = rnd(3); i >= 0; i--) {
        watch('w', w.write(i));
        watch('ready', w.ready);
      }
      if (rnd(3)) watch('close', w.close());
      if (!rnd(3))
        Promise.resolve()
          .then()
          .then()
          .then()
          .then(() => watch('abort', w.abort('a')));
    },
    pipe() {
      watch('pipe', source().pipeTo(sink()));
    },
    signal() {
      const c = new AbortController();
      watch('pipe', source().pipeTo(sink(), { signal: c.signal }));
      let p = Promise.resolve();
      for (let i = rnd(14); i > 0; i--) p = p.then();
      p.then(() => c.abort('stop'));
    },
    trans() {
      const t = trans(),
        w = t.writable.getWriter();
      watch('w', w.write(1));
      watch('w', w.write(2));
      watch('c', rnd(4) ? w.close() : w.abort('a'));
      watch('all', readAll('r', t.readable));
    },
    through() {
      watch('pipe', source().pipeThrough(trans()).pipeTo(sink()));
    },
    tee() {
      const [a, b] = source().tee();
      watch('A', readAll('a', a));
      if (rnd(3)) watch('B', readAll('b', b));
      else watch('B', b.cancel('x'));
    },
    from() {
      if (ReadableStream.from)
        watch(
          'all',
          readAll(
            'r',
            ReadableStream.from(
              rnd(2)
                ? [1, 2]
                : (async function* () {
                    log('g');
                    yield 1;
                    log('g');
                    yield 2;
                  })(),
            ),
          ),
        );
    },
  };
  Promise.resolve().then(count);
  kinds[kind]();
  await new Promise(setImmediate);
  console.log(seed, kind, desc.join(), '|', out.join(' '));
}
setImmediate(async () => {
  for (let i = from; i < to; i++) await scene(i);
});
