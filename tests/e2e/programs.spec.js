// What working programmers paste: TypeScript, a program that reads its input, and one that carries a store.
import { expect } from '@playwright/test';
import { test } from './playground.js';
import { packed } from './stored-links.js';

const GREETER = `const lines = require('readline').createInterface({ input: process.stdin });
lines.on('line', (name) => console.log('Hello,', name));
lines.on('close', () => console.log('Bye'));`;

const LOSER = `const { AsyncLocalStorage } = require('async_hooks');
const user = new AsyncLocalStorage();
const waiting = [];
setTimeout(() => waiting.pop()(), 50);
user.run({ name: 'Ann' }, () => {
  setImmediate(() => console.log('kept'));
  waiting.push(() => console.log('lost'));
});`;

/** @param {import('@playwright/test').Page} page */
const inputOf = (page) => page.getByRole('textbox', { name: 'Standard input' });

test('pasted TypeScript runs, and its types are highlighted', async ({ app, page }) => {
  await app.open('');
  await app.paste('interface User { age: number }\nconst ada: User = { age: 36 };\nconsole.log(ada.age as number);');
  await expect(app.lines).toHaveText(['36']);
  const colourOf = (word) =>
    page
      .locator('.cm-line')
      .getByText(word, { exact: true })
      .first()
      .evaluate((element) => getComputedStyle(element).color);
  const plain = await app.editor.evaluate((element) => getComputedStyle(element).color);
  expect(await colourOf('interface')).toBe(await colourOf('const'));
  expect([await colourOf('interface'), await colourOf('User')]).not.toContain(plain);
});

test('lines are typed while the program waits, and a link keeps them', async ({ app, page, visitor }) => {
  await app.open(GREETER);
  await expect(page.getByText('kept alive by: standard input')).toBeVisible();
  await inputOf(page).fill('Ada');
  await page.keyboard.press('Enter');
  await expect(app.lines).toHaveText(['Hello, Ada']);
  await page.keyboard.insertText('<b>Bob');
  await expect(page.locator('.verdict .icon')).toBeVisible();
  await expect(inputOf(page)).toBeFocused();
  await app.button('End input').click();
  const all = ['Hello, Ada', 'Hello, <b>Bob', 'Bye'];
  await expect(app.lines).toHaveText(all);
  await expect(inputOf(page)).toHaveCount(0);

  await app.button('Share').click();
  await expect((await visitor(await app.copied())).lines).toHaveText(all);
  await app.button('Forget this input').click();
  await expect(app.lines).toHaveCount(0);
  await expect(inputOf(page)).toBeVisible();
});

test('a read of all the input waits for its end', async ({ app, page }) => {
  await app.open("console.log(require('fs').readFileSync(0, 'utf8').split('\\n'));");
  await expect(page.getByText('waits for standard input to end').first()).toBeVisible();
  await inputOf(page).fill('1\n2');
  await app.button('End input').click();
  await expect(app.lines).toHaveText(["[ '1', '2', '' ]"]);
});

test('a link with no input keeps its empty file, until the visitor asks to type', async ({ app, page }) => {
  const stored = { files: [['main.js', GREETER]], node: 24, module: 'detect', seed: 1, slack: 5 };
  await page.goto(`./#v1=${packed(stored)}`);
  await expect(app.lines).toHaveText(['Bye']);
  await app.button('Type the input').click();
  await expect(inputOf(page)).toBeVisible();
});

test('each step shows its store, and where a missing one was lost', async ({ app, page }) => {
  await app.open(LOSER);
  const store = app.variables.locator('.store');
  await app.lines.first().click();
  await expect(store).toContainText("user.getStore(){ name: 'Ann' }");
  await expect(app.variables.locator('.lost')).toHaveCount(0);
  await app.lines.last().click();
  await expect(store).toContainText('user.getStore()undefined');
  await expect(app.variables.locator('.lost')).toContainText(/name: 'Ann'.* was lost.*on line 7.*on line 4/);
  const atPrint = await app.counter.textContent();
  await page.getByRole('link', { name: 'Show where' }).click();
  await expect(app.counter).not.toHaveText(atPrint);
  await expect(app.variables.locator('.lost')).toBeVisible();
});
