// A plan counts assertions and subtests, and waitFor tries again until its condition stops throwing.
const { test } = require('node:test');
const events = [];
const note = (...parts) => void events.push(parts.join(' '));
process.on('exit', (code) => [...events, `exit ${code}`].forEach((event) => console.log('RESULT', event)));
const outcome = (t) => t.after(() => note(t.name, t.passed, t.error?.message));
test('kept', async (t) => {
  outcome(t);
  t.plan(3);
  t.assert.ok(true);
  await t.assert.rejects(Promise.reject(new Error('no')));
  await t.test('counts too');
});
test('short', { plan: 2 }, (t) => {
  outcome(t);
  t.assert.equal(1, 1);
});
test('waits', (t) => {
  outcome(t);
  t.plan(1, { wait: true });
  setImmediate(() => t.assert.ok(true));
});
test('polls', async (t) => {
  let tries = 0;
  note(await t.waitFor(() => { if (++tries < 3) throw new Error('not yet'); return tries; }, { interval: 1 }));
  const never = t.waitFor(() => Promise.reject(new Error('still no')), { interval: 1, timeout: 50 });
  await never.catch((error) => note(error.message, error.cause.message));
});
test('calls back with an error', (t, done) => {
  outcome(t);
  done(new Error('given'));
});
test('calls back and returns a promise', async (t, done) => outcome(t));
test('rejects in the background', async (t) => {
  outcome(t);
  Promise.reject(new Error('unhandled'));
  await new Promise((resolve) => setTimeout(resolve, 20));
});
test(function named(t) { note(t.name); });
test((t) => note(t.name));
for (const options of [{ concurrency: 0 }, { concurrency: 'a' }, { timeout: -1 }, { timeout: '1' }]) {
  try { test('bad', options); } catch (error) { note(error.code, error.message); }
}
