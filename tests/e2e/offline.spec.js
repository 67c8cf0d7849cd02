// The offline copy that the service worker keeps after the first visit.
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { DIST, startServer } from './server.js';

const test = base.extend({
  serviceWorkers: 'allow',
  /** The site on a server of its own, visited once. */
  site: async ({ page }, use) => {
    const server = await startServer();
    await page.goto(server.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await use(server);
    server.close();
  },
});

async function visit(page, url, code) {
  await page.goto('about:blank');
  await page.goto(`${url}#code=${encodeURIComponent(code)}`);
  return page.getByRole('log', { name: 'Predicted output' });
}

test('with the server gone, the page predicts and reads its samples', async ({ page, site }) => {
  site.close();
  const [sample] = readdirSync(path.join(DIST, 'samples')).filter((name) => path.extname(name));
  const { length } = readFileSync(path.join(DIST, 'samples', sample));
  const code = `require('fs').readFile('samples/${sample}', (error, data) => console.log('read', data.length))`;
  await expect(await visit(page, site.url, code)).toContainText(`read ${length}`);
});

test('with the server gone, a lesson, a puzzle and a picture that were never asked for still work', async ({
  page,
  site,
}) => {
  site.close();
  await page.goto(`${site.url}#puzzle=zero-delay`);
  await expect(page.locator('.guess samp')).toHaveCount(3);
  await page.goto(`${site.url}#lesson=four-queues`);
  await expect(page.getByRole('log')).toContainText('nextTick');
  await page.getByRole('button', { name: 'Copy, embed or export' }).click();
  await page.getByRole('button', { name: 'Save as SVG' }).click();
  await expect(page.getByText('Picture saved')).toBeVisible();
});

test("a snippet's own requests never come from the copy", async ({ page, site }) => {
  site.close();
  const code = "fetch('index.html').then(() => console.log('answered'), () => console.log('no network'))";
  await expect(await visit(page, site.url, code)).toContainText('no network');
});

for (const outage of [503, 'hangs']) {
  test(`the copy serves when the server ${outage === 503 ? 'answers 503' : outage}`, async ({ page, site }) => {
    site.hosting.outage = outage;
    const code = "console.log(require('crypto').createHash('md5').update('a').digest('hex'))";
    await expect(await visit(page, site.url, code)).toContainText('0cc175b9c0f1b6a831c399e269772661');
  });
}
