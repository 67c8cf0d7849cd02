// When the loop runs dry, a test that still waits is cancelled, and its hooks run.
const { after, test } = require('node:test');
const events = [];
const note = (...parts) => void events.push(parts.join(' '));
process.on('exit', (code) => [...events, `exit ${code}`].forEach((event) => console.log('RESULT', event)));
after(() => note('last hook'));
test('first', () => note('first'));
test('hangs', (t) => {
  t.after(() => note('cleanup'));
  return new Promise(() => {});
});
