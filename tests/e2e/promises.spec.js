// The Promises region, hidden hops, the colours of chains, and the lanes of async calls.
import { expect } from '@playwright/test';
import { test } from './playground.js';
import { RETURNED_PROMISE } from './scenes.js';

const LOCK = `let tail = Promise.resolve();
function lock() {
  let release;
  const earlier = tail;
  tail = new Promise((resolve) => (release = resolve));
  return earlier.then(() => release);
}
async function transfer(sum) {
  const release = await lock();
  if (sum < 0) return;
  release();
}
transfer(-1);
transfer(5);`;

const DEPOSITS = `async function deposit(sum) {
  await new Promise((done) => setTimeout(done, sum));
  console.log('paid', sum);
}
Promise.all([deposit(10), deposit(20)]).then(() => console.log('both'));`;

const chainOf = (element) => element.evaluate((it) => /chain-\d/.exec(it.getAttribute('class'))?.[0]);

test('a hidden hop names both promises, and lights their cards and the return', async ({ app, page }) => {
  await app.open(RETURNED_PROMISE);
  await app.lines.first().click();
  while (!/returns a promise/.test(await page.locator('.sentence').textContent())) await app.button('Step').click();
  await expect(page.locator('.sentence .promise-name')).toHaveText(['P8', 'P2']);
  await expect(page.locator('.cm-current-line')).toHaveText(/return Promise.resolve/);
  await expect(app.promises.locator('.active .promise-name')).toHaveText(['P2', 'P8']);
  await expect(page.locator('.hub .chip', { hasText: 'P2 starts to follow P8' })).toBeVisible();
});

test('a chain has one colour in the queue, the cards, the timeline and the output', async ({ app, page }) => {
  await app.open(RETURNED_PROMISE);
  await app.lines.filter({ hasText: 'b3' }).click();
  const places = [
    page.locator('.hub .chip', { hasText: 'log(text)' }),
    app.promises.getByRole('listitem').filter({ hasText: /^P3/ }),
    page.locator('.track .span', { hasText: 'log(text)' }),
    page.locator('.row', { hasText: 'a2' }),
  ];
  expect(await Promise.all(places.map(chainOf))).toEqual(Array(4).fill('chain-0'));
  expect(await chainOf(page.locator('.row', { hasText: 'b3' }))).toBe('chain-1');
});

test('a paused call leads to the promise that nothing settles, and to who made it', async ({ app, page }) => {
  await app.open(LOCK);
  await expect(page.locator('.cards')).toContainText('transfer(-1) has already ended, on line 10.');
  await app.button('Show who waits for whom').click();
  const card = (name) => app.promises.getByRole('link', { name: new RegExp(`^${name} `) });
  const awaitedBy = async (waiter) => card(/waits for (P\d+)/.exec(await waiter.textContent())[1]);
  const paused = card('P\\d+ transfer\\(5\\)');
  await expect(paused).toContainText('await lock()');
  const root = await awaitedBy(await awaitedBy(paused));
  await expect(root).toContainText(/new Promise never settles.*from transfer\(-1\)/);
  await expect(app.promises.locator('.stuck')).toHaveCount(1);
  await root.press('Enter');
  await expect(page.locator('.stack .chip', { hasText: 'transfer(-1)' })).toBeVisible();
});

test('two calls are told apart in the cards and the lanes, and Promise.all counts them', async ({ app, page }) => {
  await app.open(DEPOSITS);
  await app.lines.nth(1).click();
  await expect(app.promises.getByRole('link', { name: 'Promise.all' })).toContainText('has 1 of 2');
  await expect(app.promises.getByRole('link', { name: /^P\d deposit\(20\)/ })).toContainText('running now');
  await expect(page.locator('.lane-names text')).toHaveText(['main thread', 'deposit(10)', 'deposit(20)']);
  await expect(page.locator('.track .paused')).toHaveCount(2);
  await app.button('by thread').click();
  await expect(page.locator('.lane-names text')).toHaveText(['main thread', 'timers']);
});

test('10,000 promises are a few cards', async ({ app, page }) => {
  await app.open(`const all = Array.from({ length: 10000 }, () => new Promise(() => {}));\nconsole.log('made');`);
  await app.lines.first().click();
  await expect(app.promises.getByRole('listitem')).toHaveText([/×10000/]);
  expect(await page.locator('*').count()).toBeLessThan(1500);
});

test('a program with no promises gives them no room', async ({ app }) => {
  await app.open('setTimeout(() => {});');
  await expect(app.promises).toHaveCount(0);
});
