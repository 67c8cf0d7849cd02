// Workers and child processes on the page.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './playground.js';
import { WORKER_POOL } from './scenes.js';

test('each thread has a ring, a lane and its own variables, and a link opens in it', async ({ app, page, visitor }) => {
  await app.open(WORKER_POOL);
  const rings = page.getByRole('group', { name: 'Threads' }).getByRole('button');
  await expect(rings).toHaveCount(5);
  await expect(app.lines.filter({ hasText: 'working for 40' }).locator('samp')).toHaveAttribute(
    'data-phase',
    'worker 2',
  );
  await expect(page.locator('.lane-names')).toContainText('worker 4');
  await expect(page.locator('.track .message').first()).toBeAttached();

  await app.lines.filter({ hasText: 'done 30' }).click();
  await expect(rings.first()).toHaveAttribute('aria-pressed', 'true');
  await expect(app.value('ms')).toContainText('30');
  await page.getByRole('button', { name: 'worker 1: running' }).click();
  await expect(page.locator('.sentence')).toContainText('Worker 1.');
  await expect(app.value('ms')).toContainText('90');

  await app.button('Share').click();
  const other = await visitor(await app.copied());
  await expect(other.page.locator('.sentence')).toContainText('Worker 1.');
});

// These nest threads on the browser's small stack, and replay them.
for (const name of [
  'mutex-among-four',
  'main-and-worker-take-turns',
  'busy-worker-beside-timers',
  'fork-kill-exit-then-close',
]) {
  test(`${name} prints what Node did`, async ({ app }) => {
    const [{ stdout }] = JSON.parse(readFileSync(`tests/threads/${name}.json`, 'utf8')).outcomes;
    await app.open(readFileSync(`tests/threads/${name}.js`, 'utf8'));
    await expect(app.lines).toHaveText(stdout.trimEnd().split('\n'));
  });
}

test('the finding for a blocked loop leads to the lesson on workers', async ({ app, page }) => {
  await app.open('setTimeout(() => {}, 10);\nconst end = Date.now() + 300;\nwhile (Date.now() < end);');
  await page.getByRole('link', { name: 'See the same work in a worker' }).click();
  await expect(app.lines.last()).toHaveText('done in a worker');
});
