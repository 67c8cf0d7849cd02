// Nothing that the visitor typed is lost: undo, deleting, exports, old storage and a page that fails.
import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { test } from './playground.js';

const UNDO = 'ControlOrMeta+Z';

async function addFile(app, name) {
  await app.button('Add a file').click();
  await app.page.getByLabel('File name').fill(name);
  await app.page.keyboard.press('Enter');
  await expect(app.button(`Rename or remove ${name}`)).toBeVisible();
}

async function removeFile(app, name) {
  await app.button(`Rename or remove ${name}`).click();
  await app.button('Remove this file').click();
}

test('undo never brings another draft or a lesson into a draft', async ({ app, page }) => {
  await page.goto('./');
  await app.paste("console.log('first')");
  await app.button('Drafts').click();
  await app.button('New draft').click();
  await app.paste("console.log('second')");
  await app.button('Drafts').click();
  await page.getByRole('button', { name: "console.log('first')" }).click();
  await app.editor.press(UNDO);
  expect(await app.code()).toBe("console.log('first')");

  await page.goto('./#lesson=four-queues');
  await expect(page.getByText('Lesson 1 of')).toBeVisible();
  await page.goBack();
  await expect(page.getByText('Lesson 1 of')).toHaveCount(0);
  await app.editor.press(UNDO);
  await page.reload();
  await expect(app.lines).toHaveText(['first']);
});

test('undo never brings in an earlier file of the same name, and outlasts a renaming', async ({ app, page }) => {
  await page.goto('./#code=');
  await addFile(app, 'a.txt');
  await app.paste('earlier');
  await removeFile(app, 'a.txt');
  await addFile(app, 'a.txt');
  await app.editor.press(UNDO);
  expect(await app.code()).toBe('');

  await app.paste('later');
  await app.button('Rename or remove a.txt').click();
  await page.getByLabel('File name').fill('b.txt');
  await page.keyboard.press('Enter');
  await app.editor.press(UNDO);
  expect(await app.code()).toBe('');
});

test('removing a file can be undone', async ({ app, page }) => {
  await page.goto('./#code=');
  await addFile(app, 'a.txt');
  await app.paste('precious');
  await removeFile(app, 'a.txt');
  await expect(page.getByRole('alert')).toContainText('a.txt was removed');
  await app.button('Undo').click();
  await page.reload();
  await app.button('a.txt').click();
  expect(await app.code()).toBe('precious');
});

test('a double click does not delete a draft, and an export brings back one that was deleted', async ({
  app,
  page,
}) => {
  await page.goto('./');
  await app.paste("console.log('precious')");
  await app.button('Drafts').click();
  const draft = page.getByRole('button', { name: "console.log('precious')" });
  await app.button('Delete this draft').dblclick({ delay: 60 });
  await expect(draft).toBeVisible();
  await expect(page.getByRole('dialog')).toContainText('Safari does so after seven days');

  await app.button('Name this draft').click();
  await page.keyboard.type('For the talk');
  await page.keyboard.press('Enter');
  const [download] = await Promise.all([page.waitForEvent('download'), app.button('Export all').click()]);
  await app.button('Delete this draft').click();
  await app.button('Delete for good').click();
  await expect(draft).toHaveCount(0);

  const chooser = page.getByRole('dialog').locator('input[type=file]');
  await chooser.setInputFiles({ name: 'photo.png', mimeType: 'image/png', buffer: Buffer.from([0x89, 0xff]) });
  await expect(page.getByText('photo.png is not an export')).toBeVisible();
  await chooser.setInputFiles(await download.path());
  await expect(page.getByText('One draft was added')).toBeVisible();
  await expect(draft).toContainText('For the talk');
});

test('the storage of the first release opens whole, with every draft listed', async ({ app, page }) => {
  const fixture = new URL('../../web/state/tests/fixtures/storage-v1.json', import.meta.url);
  await page.addInitScript(
    (items) => {
      Object.assign(localStorage, items);
      for (let id = 1; id <= 120; id++) localStorage[`hexloop.draft.v1.${id}`] = `${id} code=draft(${id})`;
    },
    JSON.parse(await readFile(fixture, 'utf8')),
  );
  await page.goto('./');
  await expect(app.lines).toHaveText(['immediate', 'timeout']);
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await app.button('Черновики').click();
  const entries = page.locator('.drafts .entry');
  await expect(entries).toHaveCount(122);
  await entries.nth(1).click();
  await expect(app.lines).toHaveText(['привет 👋']);
});

test('the page goes on when a stopped run gives way to one with other cards', async ({ app, page }) => {
  await app.open("setInterval(()=>console.log('x'),60000)");
  await app.paste("const end=Date.now()+50; while(Date.now()<end); console.log('done')");
  await expect(app.lines).toHaveText(['done']);

  await page.goto('./#lesson=why-it-exits');
  await expect(app.lines.last()).toHaveText(/^exit/);
  await app.paste((await app.code()).replace('.unref()', ''));
  await expect(page.locator('.status')).toHaveText('stopped');
  await page.goto('./#lesson=node-20');
  await expect(app.lines).toHaveText(['last real work', 'extra', 'exit']);
});

for (const [cause, breakThePage] of [
  ['a panic', 'Node.prototype.insertBefore'],
  ['an exception while it draws', 'HexloopEditor.prototype.markProblems'],
]) {
  test(`after ${cause} the page says so, and saving goes on`, async ({ app, page, context }) => {
    await app.open("console.log('theirs')");
    context.removeAllListeners('weberror');
    await page.evaluate(`{
      const original = ${breakThePage};
      ${breakThePage} = function (...args) {
        if (this instanceof Element && !this.closest('.log')) return original.apply(this, args);
        throw new Error('broken');
      };
    }`);
    await app.paste("console.log('one'); console.log('two')");
    await expect(page.getByText('what you type is still being saved')).toBeVisible();
    await app.paste("console.log('typed afterwards')");
    await app.button('Reload').click();
    await expect(app.lines).toHaveText(['typed afterwards']);
  });
}
