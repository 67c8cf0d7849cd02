// The service worker: offline after the first visit, and a new release on the next.
import { appendFileSync, cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { DIST, startServer } from './server.js';

const test = base.extend({
  serviceWorkers: 'allow',
  /** A copy of the site on a server of its own, visited once. */
  site: async ({ page }, use, testInfo) => {
    const root = testInfo.outputPath('site');
    cpSync(DIST, root, { recursive: true });
    const server = await startServer(root);
    await page.goto(server.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await use({ root, ...server });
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
  const [sample] = readdirSync(path.join(site.root, 'samples')).filter((name) => path.extname(name));
  const { length } = readFileSync(path.join(site.root, 'samples', sample));
  const code = `require('fs').readFile('samples/${sample}', (error, data) => console.log('read', data.length))`;
  await expect(await visit(page, site.url, code)).toContainText(`read ${length}`);
});

test("a snippet's own requests never come from the copy", async ({ page, site }) => {
  site.close();
  const code = "fetch('index.html').then(() => console.log('answered'), () => console.log('no network'))";
  await expect(await visit(page, site.url, code)).toContainText('no network');
});

test('the next visit gets a new release, and then keeps that one alone', async ({ page, site }) => {
  appendFileSync(path.join(site.root, 'boot.js'), "\ndocument.documentElement.dataset.release = 'second';");
  const worker = path.join(site.root, 'service-worker.js');
  writeFileSync(worker, readFileSync(worker, 'utf8').replace(/"digest":"\w+"/, '"digest":"second"'));

  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-release', 'second');
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([`hexloop ${site.url} second`]);

  site.close();
  await expect(await visit(page, site.url, 'console.log(6 * 7)')).toContainText('42');
  await expect(page.locator('html')).toHaveAttribute('data-release', 'second');
});
