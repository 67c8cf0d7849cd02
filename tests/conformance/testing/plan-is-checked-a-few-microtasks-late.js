// An assertion that is made a few microtasks after the test's function has ended still counts towards the plan.
const { test } = require('node:test');
const after = (hops, run) => (hops === 0 ? run() : queueMicrotask(() => after(hops - 1, run)));
for (const style of ['returns', 'calls back']) {
  for (let hops = 1; hops < 8; hops++) {
    const body = (t) => {
      t.plan(1);
      t.after(() => console.log('RESULT', style, hops, t.passed));
      after(hops, () => t.assert.ok(true));
    };
    test(style, style === 'returns' ? body : (t, done) => done(body(t)));
  }
}
