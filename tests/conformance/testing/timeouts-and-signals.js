// A timeout or an abort ends a test and aborts its signal, but stops none of its code.
const { describe, it, test } = require('node:test');
const events = [];
const note = (...parts) => void events.push(parts.join(' '));
process.on('exit', (code) => [...events, `exit ${code}`].forEach((event) => console.log('RESULT', event)));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
test('slow', { timeout: 10 }, async (t) => {
  t.signal.onabort = () => note('aborted', t.signal.reason.name);
  t.after(() => note('cleanup'));
  await sleep(150);
  note('goes on');
});
const controller = new AbortController();
test('stopped', { signal: controller.signal }, async () => {
  setImmediate(() => controller.abort());
  await sleep(300);
  note('goes on too');
});
test('never begun', { signal: AbortSignal.abort() }, () => note('begun'));
describe('suite', { timeout: 10 }, () => {
  it('inherits', () => sleep(450).then(() => note('inherits')));
  it('waits', () => note('waits'));
});
test('last', () => note('last'));
