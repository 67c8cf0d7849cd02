// The engine arrives in two parts, and the second only when it is needed or the page is idle.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './playground.js';

const LATE_PARTS = '**/late-*';
const GZIP = `const zlib = require('zlib');
zlib.gzip('abc', (error, packed) => console.log(String(zlib.gunzipSync(packed)), 2n ** 64n));`;

test('the first visit and everyday syntax need no late part', async ({ app, page, context }) => {
  await context.route(LATE_PARTS, (route) => route.abort());
  await page.goto('./');
  await expect(app.lines.first()).toHaveText('nextTick');

  const path = 'tests/conformance/language/everyday-syntax.js';
  await app.editor.fill(readFileSync(path, 'utf8'));
  await expect(app.output).toContainText('done even object null undefined 1.5');
});

test('a slow download does not count as a slow program', async ({ app, page, context }) => {
  await context.route(LATE_PARTS, async (route) => {
    await page.waitForTimeout(5500).catch(() => {});
    await route.continue();
  });
  await app.open(GZIP);
  await expect(app.lines).toHaveText(['abc 18446744073709551616n']);
});

test('a late part that is missing is reported, and can be tried again', async ({ app, page, context }) => {
  await context.route(LATE_PARTS, (route) => route.fulfill({ status: 404 }));
  await app.open(GZIP);
  await expect(page.getByText('The engine could not be loaded')).toBeVisible();
  await context.unroute(LATE_PARTS);
  await app.button('Try again').click();
  await expect(app.lines).toHaveText(['abc 18446744073709551616n']);
});
