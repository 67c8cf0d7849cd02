// Mock timers stand in for the globals and for both timer modules, and move only when they are told to.
const { test } = require('node:test');
const timers = require('node:timers');
const promised = require('node:timers/promises');
const events = [];
const note = (...parts) => void events.push(parts.join(' '));
process.on('exit', (code) => [...events, `exit ${code}`].forEach((event) => console.log('RESULT', event)));
process.removeAllListeners('warning');
const attempt = (run) => { try { run(); } catch (error) { note(error.code, error.message); } };
test('order', (t) => {
  attempt(() => t.mock.timers.tick(1));
  t.mock.timers.enable();
  attempt(() => t.mock.timers.enable());
  attempt(() => t.mock.timers.tick(-1));
  const at = (name) => () => note(name, Date.now());
  setTimeout(at('30'), 30);
  timers.setTimeout(() => setTimeout(at('nested'), 0), 10);
  const interval = setInterval(at('interval'), 12);
  setImmediate(at('immediate'));
  setTimeout(at('one'), 1);
  clearTimeout(setTimeout(at('cleared'), 5));
  const timer = setTimeout(note, 1, 'with', 'arguments');
  note(timer.hasRef(), timer.unref() === timer, timer.refresh() === timer);
  t.mock.timers.tick(0);
  note('zero');
  t.mock.timers.tick();
  t.mock.timers.tick(25);
  clearInterval(interval);
  t.mock.timers.runAll();
  note('all run', Date.now());
  let beats = 0;
  const own = setInterval(() => ++beats === 2 && clearInterval(own), 1);
  t.mock.timers.tick(10);
  note('beats', beats);
});
test('dates', (t) => {
  t.mock.timers.enable({ apis: ['Date', 'setTimeout'], now: new Date('2024-02-29T12:00:00Z') });
  setTimeout(() => note('due', Date.now()), 1000);
  note(new Date().toISOString(), new Date(5).getTime(), Date(), Date.UTC(1970, 0, 2), new Date() instanceof Date);
  t.mock.timers.setTime(Date.now() + 5000);
  note('set', Date.now());
  t.mock.timers.tick(1);
  t.mock.timers.reset();
  note(Date.now() > 1e12, Date.isMock);
  attempt(() => t.mock.timers.enable({ apis: ['nothing'] }));
});
test('promises', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval', 'setImmediate'] });
  const controller = new AbortController();
  const waits = [promised.setTimeout(100, 'slept'), promised.setImmediate('soon'),
    promised.setTimeout(500, 0, { signal: controller.signal }).catch((error) => error.name)];
  t.mock.timers.tick(100);
  controller.abort();
  note(await Promise.all(waits));
  const beats = promised.setInterval(10, 'beat');
  const first = beats.next();
  t.mock.timers.tick(20);
  note((await first).value, (await beats.next()).value, (await beats.return()).done);
});
