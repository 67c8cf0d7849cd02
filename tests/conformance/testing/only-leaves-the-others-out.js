// From Node 24, `only` works with no flag: what is not marked, and holds nothing marked, is left out.
const { describe, it, test } = require('node:test');
const note = (t) => console.log('RESULT', t.name);
test('plain', note);
test.only('marked', async (t) => {
  await t.test('subtest', note);
  t.runOnly(true);
  await t.test('passed over', note);
  await t.test('picked', { only: true }, note);
});
describe('holds one', () => {
  it('sibling', note);
  it.only('inner', note);
});
describe.only('whole', () => {
  it('first', note);
  describe('nested', () => it('second', note));
});
describe('holds none', () => it('unmarked', note));
