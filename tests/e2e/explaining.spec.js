// Other orders, why, findings, comparison, lessons and guessing.
import { expect } from '@playwright/test';
import { FOUR_QUEUES, RACE, linkTo, test } from './playground.js';

const GUESSABLE =
  "setImmediate(() => console.log('third'));\nprocess.nextTick(() => console.log('second'));\nconsole.log('first');";

test('a race lists its orders, and each names its cause', async ({ app, page }) => {
  await app.open(RACE);
  await expect(page.getByText('These are the 2 orders')).toBeVisible();
  await expect(page.getByText(/Order B comes from a run where the timer on line 1 was/)).toBeVisible();
  const likely = await app.lines.allTextContents();
  await page.getByRole('button', { name: /^B · / }).click();
  await expect(app.lines).toHaveText(likely.toReversed());
  await expect(page.locator('.row.moved')).toHaveCount(2);

  await app.paste(`require('fs').readFile(__filename, () => {\n${RACE}\n});`);
  await expect(page.getByText(/This order is the only one|Always prints this/)).toBeVisible();
});

test('rare orders are marked, and Windows is named where it would print something else', async ({ app, page }) => {
  await app.open('for (const ms of [14, 10]) setTimeout(() => console.log(ms), ms);');
  await expect(page.getByText('The first is common, and the other is rare.')).toBeVisible();
  await expect(page.getByRole('button', { name: /^B · .*\(rare\)$/ })).toBeVisible();

  await app.paste(
    'let beats = 0; setInterval(() => beats++, 10).unref(); setTimeout(() => console.log(beats > 7), 100);',
  );
  await expect(page.getByText('On Windows it can print something else')).toBeVisible();
  await expect(app.lines).toHaveText(['true']);
  await app.button('Settings').click();
  await page.getByRole('combobox', { name: 'Timers' }).selectOption({ label: 'Windows' });
  await page.keyboard.press('Escape');
  await expect(app.lines).toHaveText(['false']);
  await expect(page.getByText("taken from libuv's source and was not measured")).toBeVisible();
});

test('every one of many orders can be reached', async ({ app, page }) => {
  await app.open(
    "for (const name of 'abcd') require('crypto').pbkdf2('a', 'b', 1e4, 8, 'sha1', () => console.log(name));",
  );
  await page.getByText(/\d+ more orders/).click();
  const last = page.locator('.outcomes').getByRole('button').last();
  await last.click();
  await expect(last).toHaveAttribute('aria-pressed', 'true');
  await expect(last).toBeInViewport();
});

test('any two lines get a chain of reasons, and one click shows the run that swaps them', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  await app.lines.first().click();
  await app.lines.last().click({ modifiers: ['Shift'] });
  await expect(page.getByRole('heading', { name: 'Why “nextTick” before “immediate”?' })).toBeVisible();
  const before = await app.counter.textContent();
  await page.locator('.chain').getByRole('link').first().click();
  await expect(app.counter).not.toHaveText(before);

  await app.lines.last().click();
  await app.button('Show that run').click();
  await expect(app.lines).toHaveText(['nextTick', 'promise', 'immediate', 'timeout']);
});

const TWELVE_READS = "for (let i = 0; i < 12; i++) require('fs').readFile(__filename, () => console.log(i));";

test('a search that cannot finish says "found", and an edit does not wait for one', async ({ app, page }) => {
  await app.open(TWELVE_READS);
  await expect(page.getByText(/The search found \d+ orders/)).toBeVisible();

  await app.paste(`${TWELVE_READS}\nlet sum = 0; for (let i = 0; i < 100000; i++) sum += i;`);
  await expect(page.getByText('Looking for other orders')).toBeVisible();
  await app.paste("console.log('at once')");
  await expect(app.lines).toHaveText(['at once']);
  await expect(page.getByText('Always prints this')).toBeVisible();
});

test('a damaged or stale schedule opens the default run, with a notice', async ({ app, page }) => {
  await page.goto(`${linkTo(FOUR_QUEUES)}&schedule=s1broken`);
  await expect(page.getByText(/token is damaged.*default timing/)).toBeVisible();
  await expect(app.lines).toHaveText(['nextTick', 'promise', 'timeout', 'immediate']);
});

test('a finding gives its line and a fix', async ({ app, page }) => {
  await app.open(
    "setTimeout(() => console.log('late'), 10);\nconst end = Date.now() + 500;\nwhile (Date.now() < end);",
  );
  await expect(page.getByText('The loop is blocked')).toBeVisible();
  await expect(page.locator('.cm-problem-warning')).toHaveText('while (Date.now() < end);');
});

test('a version that prints something else is mentioned unasked, and can be compared', async ({ app, page }) => {
  await app.open(`setImmediate(() => { console.log('one'); process.nextTick(() => console.log('tick')); });
setImmediate(() => console.log('two'));`);
  await app.button('Node 10').click();
  const sides = page.getByRole('dialog').locator('.lines');
  await expect(sides.first().getByRole('listitem')).toHaveText(['one', 'tick', 'two']);
  await expect(sides.last().getByRole('listitem')).toHaveText(['one', 'two', 'tick']);
  await expect(page.getByText('Node 24 prints “tick” where Node 10 prints “two”')).toBeVisible();
  await app.button('Use this').last().click();
  await expect(app.lines).toHaveText(['one', 'two', 'tick']);
  await expect(page.getByLabel('Node version').locator(':checked')).toHaveText('Node 10');
});

test('a newcomer finishes a lesson and goes on to the next', async ({ app, page }) => {
  await page.goto('./');
  await app.button('Lessons').click();
  await page.getByRole('link', { name: 'Four queues' }).click();
  await app.button('Begin').click();
  const notes = new Set([await page.locator('.lesson-note').textContent()]);
  while (await app.button('Continue').isVisible()) {
    await app.button('Continue').click();
    notes.add(await page.locator('.lesson-note').textContent());
  }
  expect(notes.size).toBeGreaterThan(3);
  await expect(page.getByText('Lesson finished')).toBeVisible();
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await expect(page.getByText('Lesson 2 of')).toBeVisible();
});

test('a wrong guess is told why, and a right one by keyboard is told so', async ({ app, page }) => {
  await app.open(GUESSABLE);
  await app.button('Guess first').click();
  await expect(app.output).toHaveCount(0);
  await app.button('Check my order').click();
  await expect(page.getByRole('heading', { name: 'Why “first” before “third”?' })).toBeVisible();
  await expect(app.lines).toHaveText(['first', 'second', 'third']);

  await app.button('Try again').click();
  await app.button('Move “first” up').focus();
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowUp');
  await app.button('Move “third” down').press('Enter');
  await app.button('Check my order').press('Enter');
  await expect(page.getByRole('heading', { name: 'Right!' })).toBeVisible();
});

test('the lines of a guess can be dragged', async ({ app, page }) => {
  await app.open(GUESSABLE);
  await app.button('Guess first').click();
  const cards = page.locator('.guess samp');
  await cards.last().dragTo(cards.first());
  await expect(cards).toHaveText(['first', 'third', 'second']);
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test('the lines of a guess can be dragged by their grips', async ({ app, page, context }) => {
    await app.open(GUESSABLE);
    await app.button('Menu').tap();
    await app.button('Guess first').tap();
    const [from, to] = await Promise.all([2, 0].map((index) => page.locator('.grip').nth(index).boundingBox()));
    const device = await context.newCDPSession(page);
    const touch = (type, ...boxes) =>
      device.send('Input.dispatchTouchEvent', { type, touchPoints: boxes.map(({ x, y }) => ({ x: x + 9, y: y + 9 })) });
    await touch('touchStart', from);
    await touch('touchMove', to);
    await touch('touchEnd');
    await expect(page.locator('.guess samp')).toHaveText(['first', 'third', 'second']);
  });
});
