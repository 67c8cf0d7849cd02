// The Variables region, the values in the editor, and a value's history.
import { expect } from '@playwright/test';
import { test } from './playground.js';

const SHOP = `const shop = { stock: 2, orders: [] };
async function buy(who) {
  await null;
  shop.stock -= 1;
  console.log(who, 'bought');
}
buy('Ann');
buy('Bob');`;

const VAR_LOOP = 'for (var i = 0; i < 3; i++) {\n  setTimeout(() => console.log(i));\n}';

test('a call shows its arguments and what encloses it, and any paused call can be chosen', async ({ app }) => {
  await app.open(SHOP);
  await app.lines.first().click();
  await expect(app.value('who')).toContainText("'Ann'");
  await expect(app.value('shop')).toContainText('stock: 1');
  await app.variables.getByRole('combobox').selectOption("buy('Bob'), paused");
  await expect(app.value('who')).toContainText("'Bob'");
});

test('an object unfolds, and what has just changed is marked, forwards and backwards', async ({ app }) => {
  await app.open(SHOP);
  await app.lines.last().click();
  await app.variables.getByRole('button', { name: 'Unfold' }).first().click();
  await expect(app.value('stock').locator('.changed')).toHaveText('0');
  await expect(app.value('orders').locator('.changed')).toHaveCount(0);
  await app.button('Back').click();
  await expect(app.value('stock').locator('.value')).toHaveText('1');
});

test('values stand at the ends of lines and under the pointer, and never in the code', async ({ app, page }) => {
  const code = "let stock = 1;\nstock -= 1;\nconsole.log('left');";
  await app.open(code);
  await app.lines.first().click();
  await expect(page.locator('.cm-line').nth(1)).toHaveAttribute('data-values', 'stock 1 → 0');
  await page.locator('.cm-line').first().getByText('stock').hover();
  await expect(page.locator('.cm-value-tip')).toHaveText('stock = 0');
  expect(await app.code()).toBe(code);

  await app.editor.press('Enter');
  await expect(page.locator('[data-values]')).toHaveCount(0);
});

test("a property's history names each writer, and jumps there, by the keyboard", async ({ app, page }) => {
  await app.open(SHOP);
  await app.lines.last().click();
  await app.variables.getByRole('button', { name: 'Unfold' }).first().press('Enter');
  await app.value('stock').press('Enter');
  await expect(app.variables.getByRole('heading', { name: 'History of shop.stock' })).toBeVisible();
  const writes = app.variables.getByRole('link', { name: 'set by buy' });
  await expect(writes).toHaveText(["1 set by buy('Ann') L4", "0 set by buy('Bob') L4"]);
  await writes.first().press('Enter');
  await expect(page.locator('.cm-current-line')).toHaveAttribute('data-values', /shop.stock 2 → 1/);
  await expect(app.value('who')).toContainText("'Ann'");
});

test('a line of a var loop is told why it prints 3', async ({ app, page }) => {
  await app.open(VAR_LOOP);
  await app.lines.first().click();
  await expect(page.locator('.late')).toContainText(/i.* 3/);
  await expect(page.locator('.why')).toHaveCount(0);
  await app.button('Show where it changed').click();
  await expect(page.locator('.cm-line').first()).toHaveAttribute('data-values', 'i 2 → 3');
  await app.paste(VAR_LOOP.replace('var', 'let'));
  await expect(app.lines).toHaveText(['0', '1', '2']);
  await app.lines.first().click();
  await expect(app.value('i')).toContainText('0');
  await expect(page.locator('.late')).toHaveCount(0);
});

test('looking runs no getter, and markup in a value stays text', async ({ app }) => {
  await app.open(`let reads = 0;
const spy = { get secret() { return ++reads; }, tag: '<img src=x>' };
console.log('made');`);
  await app.lines.first().click();
  await app.variables.getByRole('button', { name: 'Unfold' }).first().click();
  await expect(app.value('secret')).toContainText('[Getter]');
  await expect(app.value('tag')).toContainText('<img src=x>');
  await expect(app.value('reads').locator('.value')).toHaveText('0');
});
