// Tests that wait for nothing all run from microtasks, before the loop goes on.
const { after, afterEach, before, beforeEach, describe, it, test } = require('node:test');
const events = [];
const note = (...parts) => void events.push(parts.join(' '));
process.on('exit', (code) => [...events, `exit ${code}`].forEach((event) => console.log('RESULT', event)));
let [hops, latest] = [0, 0];
function step(name) {
  note(name, 'after', hops);
  const mine = ++latest;
  const count = () => mine === latest && ++hops < 100 && Promise.resolve().then(count);
  hops = 0;
  queueMicrotask(count);
}
process.nextTick(note, 'tick');
setImmediate(note, 'immediate');
test('a', () => step('a'));
test('b', async () => step('b'));
test('c', (t, done) => done(step('c')));
test('parent', async (t) => {
  await t.test('x', () => step('x'));
  step('awaited');
});
describe('suite', () => {
  before(() => step('before'));
  beforeEach(() => step('beforeEach'));
  afterEach(() => step('afterEach'));
  after(() => step('after'));
  it('d', () => step('d'));
  it('e', () => step('e'));
});
describe('plain', () => {
  it('f', () => step('f'));
  describe('inner', () => it('g', () => step('g')));
});
step('script');
