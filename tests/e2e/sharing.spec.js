// Links, Markdown and the embed, and that nothing of the visitor's is lost.
import { expect } from '@playwright/test';
import { FOUR_QUEUES, Playground, linkTo, test } from './playground.js';

test('a chosen outcome at a chosen step opens the same in a fresh profile', async ({ app, page, visitor }) => {
  await app.open(FOUR_QUEUES);
  await page.getByLabel('Node version').selectOption('Node 20');
  await page.getByRole('button', { name: /^B · / }).click();
  await expect(app.lines).toHaveText(['nextTick', 'promise', 'immediate', 'timeout']);
  await app.lines.nth(2).click();
  await app.button('Share').click();

  const other = await visitor(await app.copied());
  await expect(other.lines).toHaveText(['nextTick', 'promise', 'immediate', 'timeout']);
  await expect(other.counter).toHaveText(await app.counter.textContent());
  await expect(other.phase).toHaveText(/^check/);
  await expect(other.page.getByLabel('Node version').locator(':checked')).toHaveText('Node 20');
  expect(await other.code()).toBe(FOUR_QUEUES);
});

test('a cut-off link says that it is damaged, and leaves the editor usable', async ({ app, visitor }) => {
  await app.open(FOUR_QUEUES);
  await app.button('Share').click();
  const other = await visitor((await app.copied()).slice(0, -12));
  await expect(other.page.getByRole('alert')).toContainText('damaged');
  await other.paste("console.log('usable')");
  await expect(other.lines).toHaveText(['usable']);
});

test('where the clipboard is refused, the link is shown to be copied by hand', async ({ app, page }) => {
  await page.addInitScript(() => (navigator.clipboard.writeText = () => Promise.reject(new Error('refused'))));
  await app.open(FOUR_QUEUES);
  await app.button('Share').click();
  await expect(page.getByRole('textbox', { name: 'Copy this by hand' })).toHaveValue(/#v1=/);
});

test('the embed works in an iframe on another site', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  await app.button('Copy, embed or export').click();
  await app.button('Copy the embed code').click();
  const snippet = await app.copied();
  const article = new URL('/api/delay', page.url().replace('127.0.0.1', 'localhost'));
  await page.goto(article.href);
  await page.setContent(`<article style="width: 720px">${snippet}</article>`);

  const frame = page.frameLocator('iframe');
  await expect(frame.getByRole('log').getByRole('link')).toHaveText(['nextTick', 'promise', 'timeout', 'immediate']);
  await expect(frame.getByRole('log').getByRole('link').last()).toBeInViewport({ ratio: 1 });
  await frame.getByRole('button', { name: 'Step' }).click();
  await expect(frame.locator('.phase .chip')).toHaveCount(1);
  await expect(frame.getByRole('link', { name: 'Open in Hexloop' })).toHaveAttribute('href', /#v1=[\w-]+$/);
  await expect(frame.getByRole('button', { name: 'Lessons' })).toHaveCount(0);
});

test('an embed on another site may copy its output', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  await app.button('Copy, embed or export').click();
  await app.button('Copy the embed code').click();
  const snippet = await app.copied();
  await page.goto(new URL('/api/delay', page.url().replace('127.0.0.1', 'localhost')).href);
  await page.setContent(snippet);

  const embed = page.frameLocator('iframe');
  await expect(embed.getByRole('log')).toContainText('immediate');
  await embed.getByRole('button', { name: 'Copy the output' }).click();
  await expect
    .poll(() => page.evaluate('navigator.clipboard.readText()'))
    .toBe('nextTick\npromise\ntimeout\nimmediate\n');
});

test('a code fence in the snippet survives "Copy as Markdown"', async ({ app }) => {
  const code = "/*\n```\n*/\nconsole.log('hi');";
  await app.open(code);
  await app.button('Copy, embed or export').click();
  await app.button('Copy as Markdown').click();
  const markdown = await app.copied();
  expect(markdown).toContain(`\`\`\`\`js\n${code}\n\`\`\`\`\n`);
  expect(markdown).toMatch(/```text\nhi\n```\n\n(.+\n\n)?\[.+\]\(http.+#v1=.+\)/);
});

test('markup in source, output, file names and links stays text', async ({ app, page }) => {
  const markup = '<img src=x class=injected>';
  await app.open(`setImmediate(() => { console.log('${markup}'); throw new Error('${markup}'); });`);
  await app.button('Add a file').click();
  await page.getByLabel('File name').fill(markup);
  await page.keyboard.press('Enter');
  await expect(app.button(markup)).toBeVisible();
  await app.lines.first().click();
  await expect(app.lines.first()).toHaveText(markup);
  await app.button('Drafts').click();
  await expect(page.getByRole('dialog')).toContainText(markup);
  await expect(page.locator('.injected')).toHaveCount(0);

  await page.goto(`./#lesson=${encodeURIComponent(markup)}`);
  await expect(page.getByRole('alert')).toContainText(markup);
  await expect(page.locator('.injected')).toHaveCount(0);
});

test('the draft survives a reload, a lesson, and an edited link', async ({ app, page }) => {
  await page.goto('./');
  await app.paste("console.log('mine')");
  await page.reload();
  await expect(app.lines).toHaveText(['mine']);

  await page.goto('./#lesson=four-queues');
  await expect(app.lines).toHaveCount(4);
  await page.goBack();
  await expect(app.lines).toHaveText(['mine']);

  await app.open("console.log('theirs')");
  await expect(app.lines).toHaveText(['theirs']);
  await app.paste("console.log('theirs, edited')");
  await expect(page).toHaveURL('./');
  await page.reload();
  await expect(app.lines).toHaveText(['theirs, edited']);
  await page.goBack();
  await expect(app.lines).toHaveText(['theirs']);

  await app.button('Drafts').click();
  await page.getByRole('button', { name: "console.log('mine')" }).click();
  await expect(app.lines).toHaveText(['mine']);
});

test("two tabs on one draft keep each other's work", async ({ app, page, context }) => {
  await page.goto('./');
  await app.paste("console.log('shared')");
  const second = new Playground(await context.newPage());
  await second.page.goto('./');
  await expect(second.lines).toHaveText(['shared']);
  await second.paste("console.log('second')");
  await expect(second.lines).toHaveText(['second']);
  await app.paste("console.log('first')");
  await Promise.all([page.reload(), second.page.reload()]);
  await expect(app.lines).toHaveText(['first']);
  await expect(second.lines).toHaveText(['second']);
});

for (const [fault, script] of [
  ['full', "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"],
  [
    'blocked',
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })",
  ],
]) {
  test(`with storage ${fault}, the page runs, says so, and Back still finds the draft`, async ({ app, page }) => {
    await page.addInitScript(script);
    await page.goto('./');
    await app.paste("console.log('unsaved')");
    await expect(page.getByRole('alert')).toContainText('cannot save');
    await page.goto(linkTo("console.log('link')"));
    await expect(app.lines).toHaveText(['link']);
    await page.goBack();
    await expect(app.lines).toHaveText(['unsaved']);
  });
}
