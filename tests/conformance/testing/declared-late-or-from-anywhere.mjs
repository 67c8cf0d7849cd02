// A test belongs to the suite or the test whose code declares it, even after an await. The file's hooks wrap them all.
import { before, beforeEach, describe, it, test } from 'node:test';
import { setImmediate as turn } from 'node:timers/promises';
const note = (text) => console.log('RESULT', text);
before(() => turn().then(() => note('before')));
beforeEach((t) => note(`beforeEach ${t.name}`));
describe('async suite', async () => {
  await turn();
  it('declared late', (t) => note(t.fullName));
});
describe.todo('planned', () => it('inside', (t) => note(t.fullName)));
await test('outer', async () => {
  await turn();
  await test('by the module function', (t) => note(t.fullName));
});
note('awaited');
test('after the await', (t) => note(t.fullName));
