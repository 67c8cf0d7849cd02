// From Node 24 a test waits for its subtests. Before that it cancels those that are left.
const { test } = require('node:test');
const events = [];
const note = (...parts) => void events.push(parts.join(' '));
process.on('exit', (code) => [...events, `exit ${code}`].forEach((event) => console.log('RESULT', event)));
const turn = () => new Promise(setImmediate);
test('parent', (t) => {
  t.after(() => note('parent ends'));
  t.test('first', async (t) => {
    t.signal.addEventListener('abort', () => note('first is over'));
    note('first starts');
    await turn();
    note('first ends');
  });
  t.test('second', () => note('second'));
});
test('next', async (t) => {
  note('next', t.fullName);
  await turn();
  await t.test('inner', (t) => note(t.fullName, t.name));
  setImmediate(() => t.test('too late', () => note('too late')));
});
test('last', () => turn().then(turn).then(() => note('last')));
