// What qualifies a prediction is shown wherever the prediction is, and a comparison says only what it has found.
import { expect } from '@playwright/test';
import { linkTo, test } from './playground.js';

const RANDOM = "setTimeout(() => console.log('a', Math.random()), 9);\nsetTimeout(() => console.log('b'), 5);";
const CAVEAT = 'The program draws a random value on line 1';

test('the page and its Markdown give a caveat', async ({ app, page }) => {
  await app.open(RANDOM);
  await expect(page.getByText(CAVEAT)).toBeVisible();
  await app.button('Copy, embed or export').click();
  await app.button('Copy as Markdown').click();
  expect(await app.copied()).toContain(`> ${CAVEAT}`);
});

test('the embed gives a caveat', async ({ page }) => {
  await page.goto(`${linkTo(RANDOM)}&embed=1`);
  await expect(page.getByRole('link', { name: 'Open in Hexloop' })).toBeVisible();
  await expect(page.getByText(CAVEAT)).toBeVisible();
});

test('a missing await is shown with its line', async ({ app, page }) => {
  await app.open("const getUser = async () => ({ name: 'Ada' });\nconst user = getUser();\nconsole.log(user.name);");
  await expect(page.getByText('getUser on line 2 gives a promise, and line 3 uses the promise itself')).toBeVisible();
});

test('a comparison names the rule that moves the line', async ({ app, page }) => {
  await app.open('let n = 0;\nsetImmediate(async () => { await null; n++; });\nsetImmediate(() => console.log(n));');
  await app.button('Node 10').click();
  await expect(page.getByRole('dialog').getByText('Since Node 11, ticks and microtasks run')).toBeVisible();
});

test('two refused runs are not called the same', async ({ app, page }) => {
  await app.open("require('child_process').exec('ls');");
  await app.button('Compare').click();
  await expect(page.getByRole('dialog').getByText('These cannot be compared')).toBeVisible();
});
