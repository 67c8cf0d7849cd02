// The editor and the controls do what a hand expects of them.
import { expect } from '@playwright/test';
import { FOUR_QUEUES, RACE, test } from './playground.js';

test('Enter after a name starts a new line, and Tab or an arrow takes a completion', async ({ app, page }) => {
  const typeUntilOffered = async (text) => {
    await page.keyboard.type(text);
    await expect(page.getByRole('listbox')).toBeVisible();
    // The editor ignores keys for a moment after the list opens.
    await page.waitForTimeout(200);
  };
  await page.goto('./#code=');
  await app.paste('let count = 1\nlet total = ');
  await typeUntilOffered('count');
  await page.keyboard.press('Enter');
  await typeUntilOffered('queueMicro');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await typeUntilOffered('structuredCl');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  expect(await app.code()).toBe('let count = 1\nlet total = count\nqueueMicrotask\nstructuredClone');
});

test('a breakpoint outlasts a dedent and a renaming, and goes with its line', async ({ app, page }) => {
  await app.open("console.log('a');\n  console.log('b');\nconsole.log('c');");
  await page.locator('.cm-line').nth(1).click();
  await page.keyboard.press('F9');
  await page.keyboard.press('ControlOrMeta+[');
  await app.button('Rename or remove main.js').click();
  await page.getByLabel('File name').fill('other.js');
  await page.keyboard.press('Enter');
  await expect(page.locator('.predicting')).toHaveCount(0);
  await app.button('Run to the next breakpoint').click();
  await expect(page.locator('.cm-current-line')).toHaveText("console.log('b');");

  await app.editor.press('ControlOrMeta+Shift+K');
  await expect(page.locator('.cm-breakpoint')).toHaveCount(0);
});

test('after a step size has been chosen, the arrow steps', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  const stride = page.getByLabel('How far one move goes');
  await stride.focus();
  await stride.selectOption('by phase');
  await page.keyboard.press('ArrowRight');
  await expect(app.phase).toHaveText(/^timers/);
  await expect(stride.locator(':checked')).toHaveText('by phase');
});

test('a lesson is read by Enter alone, can be gone back in, and is marked as finished', async ({ app, page }) => {
  await page.goto('./#lesson=now-next-later');
  await app.button('Begin').focus();
  for (let note = 0; note < 4; note++) await page.keyboard.press('Enter');
  await expect(page.getByRole('link', { name: 'Next lesson' })).toBeFocused();
  await app.button('Previous note').click();
  await expect(page.locator('.lesson-note')).toContainText('The stack is empty');
  await page.getByRole('link', { name: 'Previous lesson' }).click();
  await expect(page.getByText('Lesson 1 of')).toBeVisible();

  await page.reload();
  await app.button('Lessons').click();
  await expect(page.getByRole('link', { name: /finished$/ })).toHaveText([/Now, next and later/]);
});

test('"Show that run" keeps the explanation open', async ({ app, page }) => {
  await app.open(RACE);
  await app.lines.first().click();
  await app.button('Show that run').click();
  await expect(page.getByRole('heading', { name: 'Why “immediate” before “timeout”?' })).toBeVisible();
});

test('other code shows its whole timeline', async ({ app, page }) => {
  const barWidth = async () => (await page.locator('.track .span.tone-timers rect').first().boundingBox())?.width;
  const program = (text) => `setTimeout(() => console.log('${text}'), 5)`;
  await app.open(program('a'));
  const whole = await barWidth();
  for (const [text, change] of [
    ['b', (code) => app.open(code)],
    ['c', (code) => app.paste(code)],
  ]) {
    await app.lines.first().click();
    await app.button('Zoom in').click();
    await expect.poll(barWidth).toBeGreaterThan(whole * 1.4);
    await change(program(text));
    await expect(app.lines).toHaveText([text]);
    await expect.poll(barWidth).toBeCloseTo(whole, -1);
  }
});

test('the selected tab shows however many there are', async ({ app, page }) => {
  await app.open('console.log(1)');
  const files = [...'abcdefgh'].map((letter) => ({
    name: `a-long-name-${letter}.txt`,
    mimeType: 'text/plain',
    buffer: Buffer.from(letter),
  }));
  await page.locator('input[type=file]').setInputFiles(files);
  await expect(app.button('Rename or remove a-long-name-h.txt')).toBeInViewport({ ratio: 0.9 });
  await app.lines.first().click();
  await expect(app.button('main.js')).toBeInViewport({ ratio: 0.9 });
});

test('a deep call stack unfolds', async ({ app, page }) => {
  const functions = Array.from({ length: 20 }, (_, index) => `function f${index}() { f${index + 1}(); }`);
  await app.open(`${functions.join('\n')}\nfunction f20() { console.log('deep'); }\nf0();`);
  await app.lines.first().click();
  await page.locator('.stack').getByRole('button', { name: 'more' }).click();
  await expect(page.getByRole('dialog').locator('.chip')).toHaveCount(22);
});

test('restoring the defaults clears a value that was not taken', async ({ app, page }) => {
  await page.goto('./#code=');
  await app.button('Settings').click();
  await page.getByLabel('Slack').fill('-3');
  await app.button('Restore the defaults').click();
  await expect(page.getByLabel('Slack')).toHaveValue('5');
});

test.describe('on a small phone, in Russian', () => {
  test.use({ viewport: { width: 320, height: 640 }, locale: 'ru-RU' });

  test('every key of the transport is on the screen, and so are the cards of a guess', async ({ app, page }) => {
    await app.open(FOUR_QUEUES);
    await page.locator('.cm-content').press('F9');
    for (const key of await page.locator('.keys button').all()) await expect(key).toBeInViewport({ ratio: 1 });

    await page.goto('./#lesson=four-queues');
    await expect(page.locator('.lesson')).toBeVisible();
    await app.button('Меню').click();
    await page.locator('.bar [aria-pressed]').click();
    await expect(page.locator('.guess li')).toHaveCount(4);
    await expect(app.button('Проверить')).toBeInViewport({ ratio: 1 });
    const check = await app.button('Проверить').boundingBox();
    expect(check.y + check.height).toBeLessThan((await page.locator('.transport').boundingBox()).y);
  });
});
