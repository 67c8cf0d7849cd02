// The animation: stepping, playing, the timeline and the links between panels.
import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { BUSY, FOUR_QUEUES, test } from './playground.js';
import { settled } from './scenes.js';

test('stepping back restores exactly the screen', async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('./');
  await expect(page.locator('.verdict .icon')).toBeVisible();
  await expect(page.locator('.track')).toContainText('count ← 1');
  // Attributes are sorted, since their order is not on the screen. Nor are empty slots, or the marker's last speed.
  const screen = async () => {
    await settled(page);
    return page.locator('.app').evaluate((root) =>
      [...root.querySelectorAll(':not(.slot:empty)')].map((node) => {
        const attributes = [...node.attributes].map(({ name, value }) => `${name}=${value}`).sort();
        return `${node.tagName} ${attributes} ${node.childElementCount ? '' : node.textContent}`.replace(
          /duration:\d+/,
          '',
        );
      }),
    );
  };
  const screens = [];
  const atEnd = async () => /^(\d+) \/ \1$/.test(await app.counter.textContent());
  while (!(await atEnd())) {
    screens.push(await screen());
    await page.keyboard.press('ArrowRight');
  }
  expect(screens.length).toBeGreaterThan(10);
  while (screens.length > 0) {
    await page.keyboard.press('ArrowLeft');
    expect(await screen()).toEqual(screens.pop());
  }
});

test('by phase, the ring is walked in order', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  await page.getByLabel('How far one move goes').selectOption('by phase');
  for (const phase of ['timers', 'pending', 'idle', 'poll', 'check', 'close']) {
    await app.button('Step').click();
    await expect(app.phase).toHaveText(new RegExp(`^${phase}`));
  }
});

test('a callback travels from its line to its queue, unless motion is reduced', async ({ app, page }) => {
  await app.open('setImmediate(function later() {});');
  const stepAndMeasure = () =>
    app.button('Step').evaluate(async (button) => {
      button.click();
      await new Promise(requestAnimationFrame);
      const chip = document.querySelector('.phase .chip');
      const [flight] = chip.getAnimations();
      if (!flight) return undefined;
      flight.currentTime = 0;
      const [from, line] = [chip, document.querySelector('.cm-current-line')].map((it) => it.getBoundingClientRect());
      return Math.hypot(from.x - line.x, from.y - line.y);
    });
  expect(await stepAndMeasure()).toBeLessThan(2);
  await app.button('First').click();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await stepAndMeasure()).toBeUndefined();
});

test('playing shows poll waiting, and stops at a breakpoint', async ({ app, page }) => {
  await app.open("setTimeout(() => {\n  console.log('a');\n  console.log('b');\n}, 5000);");
  await page.locator('.cm-lineNumbers').getByText('3', { exact: true }).click();
  await page.getByLabel('Speed').selectOption('2×');
  await app.button('Play').click();
  await expect(app.phase).toHaveText(/^poll.*waits \d+ ms/);
  await expect(app.button('Play')).toBeVisible();
  await expect(page.locator('.cm-current-line')).toHaveText("console.log('b');");
  await expect(page.locator('.row.now ~ .row')).toHaveText(['b']);
});

test('of five pbkdf2 calls, four run and the fifth waits', async ({ app, page }, testInfo) => {
  await app.open(`const { pbkdf2 } = require('crypto');
for (let i = 1; i <= 5; i++) pbkdf2('a', 'b', 100000, 64, 'sha512', () => console.log(i));
console.log('queued');`);
  await app.lines.first().click();
  await expect(page.locator('.threads .chip code')).toHaveText(Array(4).fill('pbkdf2'));
  await expect(page.locator('.backlog')).toHaveText(/^1 waiting:pbkdf2/);
  await page.screenshot({ path: testInfo.outputPath('five-jobs.png') });
});

test('pointing at a line of output lights up its queue item, its bars and its source', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  await app.lines.first().click();
  await app.lines.last().hover();
  await expect(page.locator('.chip.linked')).toHaveText(/immediate/);
  await expect(page.locator('.track .outline')).toHaveCount(1);
  await expect(page.locator('.cm-linked-line')).toHaveText(/^setImmediate/);
});

test('the timeline scrubs, zooms and exports', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  const bar = page.locator('.track .span.tone-check rect');
  await bar.click();
  await expect(app.phase).toHaveText(/^check/);

  const { width } = await bar.boundingBox();
  await app.button('Zoom in').click();
  await expect.poll(async () => (await bar.boundingBox()).width).toBeGreaterThan(width * 1.4);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    app.button('Export for Perfetto or DevTools').click(),
  ]);
  const { traceEvents } = JSON.parse(await readFile(await download.path(), 'utf8'));
  expect(traceEvents.some(({ name, ph }) => ph === 'X' && name.includes('immediate'))).toBe(true);
});

test('repeats in a queue are summarised, and a long queue unfolds', async ({ app, page }) => {
  await app.open(BUSY);
  await app.lines.first().click();
  await expect(page.locator('.phase.tone-timers .chip')).toHaveText([/×50/]);

  await app.open(`${'setImmediate(() => {});\n'.repeat(30)}console.log('queued')`);
  await app.lines.filter({ hasText: 'queued' }).click();
  await page.locator('.phase.tone-check').getByRole('button', { name: 'more' }).click();
  await expect(page.getByRole('dialog').locator('.chip')).toHaveCount(30);
});

test('a huge run is drawn with a bounded number of elements, its last line among them', async ({ app, page }) => {
  await app.open('for (let i = 1; i <= 20000; i++) setTimeout(() => console.log(i), i);');
  await expect(app.lines.last()).toHaveText('20000');
  await expect(page.getByText('The animation stops after')).toBeVisible();
  await page.getByRole('slider', { name: 'Timeline' }).click();
  await expect(page.locator('.row.now')).toBeInViewport();
  expect(await page.locator('*').count()).toBeLessThan(8000);
});
