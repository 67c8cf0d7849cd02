// A hook that fails fails its tests, and the hooks that clean up still run.
const { after, afterEach, before, beforeEach, describe, it, test } = require('node:test');
const events = [];
const note = (...parts) => void events.push(parts.join(' '));
process.on('exit', (code) => [...events, `exit ${code}`].forEach((event) => console.log('RESULT', event)));
const fail = (name) => () => {
  note(name);
  throw new Error(name);
};
describe('before', () => {
  before(fail('before'));
  before(() => note('second before'));
  beforeEach(() => note('beforeEach'));
  after(() => note('after'));
  it('a', () => note('a'));
  describe('inner', () => {
    before(() => note('inner before'));
    after(() => note('inner after'));
    it('b', () => note('b'));
  });
});
describe('beforeEach', () => {
  beforeEach(fail('beforeEach'));
  afterEach((t) => note('afterEach', t.name));
  it('c', () => note('c'));
  it('d', () => note('d'));
});
describe('afterEach', () => {
  afterEach(fail('afterEach'));
  afterEach(() => note('second afterEach'));
  it('e', (t) => t.after(() => note('own after')));
  it.skip('skipped', () => note('skipped'));
  it('skips itself', (t) => t.skip());
  it.todo('todo', () => note('todo'));
});
describe('body', () => {
  it('f', () => note('f'));
  after(() => note('after a failed body'));
  throw new Error('body');
});
describe.skip('skipped suite', () => note('skipped body'));
describe('slow hook', () => {
  before((context, done) => setImmediate(() => done(note('called back', context.name))));
  beforeEach(() => new Promise((resolve) => setTimeout(resolve, 200)), { timeout: 5 });
  it('g', () => note('g'));
});
test('outcome', (t) => {
  t.after(() => note('passed', t.passed, t.error?.cause?.message, t.error?.code, t.error?.failureType));
  throw new Error('mine');
});
