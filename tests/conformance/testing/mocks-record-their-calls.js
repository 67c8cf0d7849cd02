// A mock keeps each call's arguments, receiver and outcome, and can be changed for one call or restored.
const { mock, test } = require('node:test');
const events = [];
const note = (...parts) => void events.push(parts.join(' '));
process.on('exit', (code) => [...events, `exit ${code}`].forEach((event) => console.log('RESULT', event)));
const show = (value) => require('node:util').inspect(value, { breakLength: Infinity });
test('functions', () => {
  const add = mock.fn(function add(a, b) { return a + b; }, (a, b) => a * b, { times: 2 });
  note(add(2, 3), add(2, 3), add(2, 3), add.name, add.length, add.mock.callCount());
  add.mock.mockImplementationOnce(() => { throw new Error('once'); });
  try { add.call('receiver', 1); } catch {}
  const { stack, error, ...call } = add.mock.calls.at(-1);
  note(show(call), error.message, stack instanceof Error, Object.keys(add.mock.calls[0]));
  add.mock.resetCalls();
  add.mock.mockImplementation(() => 'new');
  add.mock.mockImplementationOnce(() => 'second', 1);
  note(add(), add(), add(), add.mock.calls.length);
  add.mock.restore();
  note(add(1, 1), add.mock.callCount(), mock.fn()());
  const Point = mock.fn(class Point { constructor(x) { this.x = x; } });
  note(show(new Point(1)), show(Point.mock.calls[0].this), Point.mock.calls[0].target.name);
});
class Account {
  #balance = 1;
  get balance() { return this.#balance; }
  set balance(value) { this.#balance = value; }
  async load() { return 'real'; }
}
const account = new Account();
test('members', async (t) => {
  const load = t.mock.method(account, 'load');
  const read = t.mock.getter(account, 'balance', () => 99);
  const write = t.mock.setter(account, 'balance');
  account.balance = 5;
  note(await account.load(), account.balance, load === account.load, load.mock.calls[0].this === account);
  note(read.mock.callCount(), write.mock.calls[0].arguments);
  for (const misuse of [() => t.mock.method(account, 'none'), () => t.mock.method(1, 'a'), () => t.mock.fn(1),
    () => t.mock.fn({ times: 0 }), () => load.mock.mockImplementationOnce(() => {}, 0)]) {
    try { misuse(); } catch (error) { note(error.code, error.message); }
  }
});
test('afterwards', (t) => {
  note(account.load.mock, Object.hasOwn(account, 'load'));
  if (!t.mock.property) return;
  const settings = { retries: 3 };
  const { mock: retries } = t.mock.property(settings, 'retries', 0);
  retries.mockImplementationOnce(7, 1);
  note(settings.retries, settings.retries, (settings.retries = 1), settings.retries, retries.accessCount());
  note(retries.accesses.map(({ type, value }) => `${type} ${value}`));
  retries.restore();
  note(show(settings));
});
