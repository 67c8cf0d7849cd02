// What the ring and the timeline draw of a state, and what DevTools draws of the export.
import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { test } from './playground.js';

const MANY_HOLDS = `const server = require('net').createServer().listen(0);
const client = require('net').connect(server.address().port, '127.0.0.1');
const { port1 } = new MessageChannel();
port1.on('message', () => {});
setInterval(() => {}, 1000);
setTimeout(() => {}, 10);
setTimeout(() => {}, 20);
setImmediate(() => {});
console.log('all set');
process.exit();`;

const TWELVE_THREADS = `process.env.UV_THREADPOOL_SIZE = 12;
for (let i = 0; i < 12; i++) require('crypto').pbkdf2('a', 'b', 1e5, 8, 'sha1', () => {});
console.log('submitted');`;

test('all that keeps the process alive can be read without scrolling', async ({ app, page }) => {
  await app.open(MANY_HOLDS);
  await app.lines.first().click();
  const holds = page.locator('.holds');
  await expect(holds).toContainText('1 message port');
  for (const width of [1440, 1100, 360]) {
    await page.setViewportSize({ width, height: 900 });
    const hidden = await holds.evaluate((text) => {
      const beyondBox = text.getBoundingClientRect().bottom - text.parentElement.getBoundingClientRect().bottom;
      return Math.max(text.scrollHeight - text.clientHeight, beyondBox);
    });
    expect(hidden, `at ${width} px`).toBeLessThanOrEqual(0);
  }
});

test('every thread of a large pool is in the timeline and in the pool box', async ({ app, page }) => {
  await app.open(TWELVE_THREADS);
  await app.lines.first().click();
  await expect(page.locator('.pool')).toContainText('12 of 12 busy');
  await expect(page.locator('.track .span', { has: page.locator('title', { hasText: /^pbkdf2/ }) })).toHaveCount(12);
  await page.locator('.threads').getByRole('button', { name: '+4 more' }).click();
  await expect(page.getByRole('dialog').locator('.chip')).toHaveCount(12);
});

test('DevTools draws the timers, requests and iterations of the export', async ({ app, page, context }) => {
  await app.open(`setTimeout(function waited() {}, 30);
fetch('samples/hello.txt').then(() => console.log('answered'));`);
  await expect(app.lines).toHaveText(['answered']);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    app.button('Export for Perfetto or DevTools').click(),
  ]);
  const { traceEvents } = JSON.parse(await readFile(await download.path(), 'utf8'));

  const devtools = await context.newPage();
  await devtools.goto('devtools://devtools/bundled/devtools_app.html?panel=timeline');
  await expect(devtools.locator('.panel.timeline')).toBeAttached();
  const panel = await devtools.evaluateHandle(async () => {
    const { TimelinePanel } = await import('./panels/timeline/timeline.js');
    return TimelinePanel.TimelinePanel.instance();
  });
  await panel.evaluate((timeline, events) => timeline.loadFromEvents(events), traceEvents);
  const drawn = () =>
    panel.evaluate((timeline) => {
      const chart = timeline.getFlameChart().getMainDataProvider();
      const { groups, entryLevels } = chart.timelineData();
      return [
        ...groups.map(({ name }) => name.split(' (')[0]),
        ...Array.from(entryLevels, (_, entry) => chart.entryTitle(entry)),
      ];
    });
  await expect.poll(drawn).toEqual(expect.arrayContaining(['timers', 'requests', 'iteration 1']));
  expect((await drawn()).filter((title) => title === 'waited')).toHaveLength(2);
});
