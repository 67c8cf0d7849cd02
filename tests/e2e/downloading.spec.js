// Much of Node's library is downloaded only when a snippet needs it, and any download can fail.
import { expect } from '@playwright/test';
import { test } from './playground.js';

const LIBRARY_PARTS = '**/library-*.json';
const GZIP = `const zlib = require('zlib');
zlib.gzip('abc', (error, packed) => console.log(String(zlib.gunzipSync(packed))));`;

test('the first visit, its search for other orders and its values need no part of the library', async ({
  app,
  page,
  context,
}) => {
  await context.route(LIBRARY_PARTS, (route) => route.abort());
  await page.goto('./');
  await expect(app.lines.first()).toHaveText('script 0');
  await expect(page.locator('.verdict .icon')).toBeVisible();
  await app.lines.first().click();
  await expect(app.value('count')).toContainText('0');
});

test('a slow download does not count as a slow program', async ({ app, page, context }) => {
  await context.route('**/library-crypto.json', async (route) => {
    await page.waitForTimeout(5500).catch(() => {});
    await route.continue();
  });
  await app.open(GZIP);
  await expect(app.lines).toHaveText(['abc']);
});

test('a part that is missing is reported, and can be tried again', async ({ app, page, context }) => {
  await context.route(LIBRARY_PARTS, (route) => route.fulfill({ status: 404 }));
  await app.open(GZIP);
  await expect(page.getByText('The engine could not be loaded')).toBeVisible();
  await context.unroute(LIBRARY_PARTS);
  await app.button('Try again').click();
  await expect(app.lines).toHaveText(['abc']);
});

test('a page that cannot start says so, and names the oldest browsers that it runs in', async ({ page, context }) => {
  await context.route('**/hexloop-web_bg.wasm.xz', (route) => route.fulfill({ body: 'not wasm' }));
  await page.goto('./', { waitUntil: 'commit' });
  await expect(page.getByRole('alert')).toHaveText(/could not start.*Chrome or Edge \d+, Firefox \d+, Safari \d+/);
});

test('the styles have the prefix without which Safari lets cards be selected as text', async ({ page, request }) => {
  await page.goto('./');
  const styles = await (await request.get(await page.locator('link[rel=stylesheet]').getAttribute('href'))).text();
  const count = (pattern) => styles.match(pattern)?.length ?? 0;
  expect(count(/[;{]user-select:/g)).toBeGreaterThan(0);
  expect(count(/-webkit-user-select:/g)).toBe(count(/[;{]user-select:/g));
});

test('the site holds the notices of its Rust, C and JavaScript dependencies', async ({ page, request }) => {
  await page.goto('./');
  const notices = await (await request.get(await page.locator('link[rel=license]').getAttribute('href'))).text();
  for (const owner of ['yew', 'Fabrice Bellard', '@codemirror/view', 'Marijn Haverbeke'])
    expect(notices).toContain(owner);
});
