// From a keystroke to the output, and what the page says when there is none.
import { expect } from '@playwright/test';
import { FOUR_QUEUES, test } from './playground.js';

test('the page opens paused at the first step, with the whole output and no dialog', async ({ app, page }) => {
  await page.goto('./');
  await expect(app.lines).toHaveText(['script 0', 'added 1', 'timer 1']);
  await expect(app.counter).toHaveText(/^1 \//);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  // Other programs find these by a part of their name, so no other button may hold one.
  for (const name of ['Play', 'Step', 'Back', 'Share']) await expect(page.getByRole('button', { name })).toHaveCount(1);
});

test('the three first programs are predicted as they are typed', async ({ app }) => {
  await app.open(FOUR_QUEUES);
  await expect(app.lines).toHaveText(['nextTick', 'promise', 'timeout', 'immediate']);

  await app.paste(
    "setImmediate(() => console.log('immediate')); console.log('log'); process.nextTick(() => console.log('tick'))",
  );
  await expect(app.lines).toHaveText(['log', 'tick', 'immediate']);

  await app.paste(
    `const start = Date.now();\n${'setTimeout(() => console.log(Date.now() - start), 1000);\n'.repeat(2)}`,
  );
  await expect(app.lines).toHaveText([/^10\d\d$/, /^10\d\d$/]);
  const [first, second] = (await app.lines.allTextContents()).map(Number);
  expect(second).toBeGreaterThanOrEqual(first);
});

test('the editor works before the engine has arrived', async ({ app, page }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.context().route('**/worker_loader.js', (route) => held.then(() => route.continue()));
  await page.goto('./');
  await app.paste("console.log('early')");
  await expect(page.getByText('Loading the engine')).toBeVisible();
  release();
  await expect(app.lines).toHaveText(['early']);
});

test('a syntax error names its line, and the last good run stays, dimmed', async ({ app, page }) => {
  await app.open("console.log('good')");
  await app.paste("console.log('good')\nconst = 1");
  await expect(page.getByText('Syntax error on line 2')).toBeVisible();
  await expect(page.locator('.cm-problem-error')).toHaveText('=');
  await expect(app.lines).toHaveText(['good']);
  await expect(app.output).toHaveCSS('opacity', '0.45');
});

test('an API that is not modelled is refused by name, and a crash is marked on its line', async ({ app, page }) => {
  await app.open("console.log('before');\nrequire('cluster');");
  await expect(page.getByText(/cluster.* is not modelled/)).toBeVisible();
  await expect(app.lines).toHaveText(['before']);

  await app.paste('let ok;\nok.nope;');
  await expect(page.locator('.cm-problem-error')).toHaveText('ok.nope;');
  await expect(app.output).toContainText("Cannot read properties of undefined (reading 'nope')");
});

for (const [name, code] of [
  ['loop', 'while (true) {}'],
  ['nextTick chain', '(function again() { process.nextTick(again); })();'],
]) {
  test(`an endless ${name} keeps its output, names the cause and does not hold up the next edit`, async ({
    app,
    page,
  }) => {
    await app.open(`console.log('so far');\n${code}`);
    await expect(page.getByText(/reached the .*limit/)).toBeVisible();
    await expect(app.lines).toHaveText(['so far']);
    await app.paste("console.log('next')");
    await expect(app.lines).toHaveText(['next']);
  });
}

test('a limit can be lowered in the settings and raised where it strikes', async ({ app, page }) => {
  // A plain sum would be worked out without running its loop.
  await app.open('let sum = 0;\nfor (let i = 0; i < 30000; i++) sum += Number(i);\nconsole.log(sum);');
  await app.button('Settings').click();
  await page.getByLabel('Statements').fill('20000');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await app.button('Raise the limit to 200,000').click();
  await expect(app.lines).toHaveText(['449985000']);
});

test('a setting that is being typed survives playback, and the defaults can be restored', async ({ app, page }) => {
  await page.goto('./');
  await expect(app.lines).not.toHaveCount(0);
  await app.button('Play').click();
  await app.button('Settings').click();
  const slack = page.getByLabel('Slack');
  await slack.fill('12');
  await expect(app.counter).not.toHaveText(await app.counter.textContent());
  await expect(slack).toHaveValue('12');
  await page.keyboard.press('Enter');
  await app.button('Restore the defaults').click();
  await expect(slack).toHaveValue('5');
});

for (const [fault, script, message] of [
  ['never answers', 'onmessage = () => { for (;;); };', 'Hexloop stopped it'],
  ['fails', "onmessage = () => { throw new Error('out of order'); };", 'out of order'],
]) {
  test(`a worker that ${fault} is reported and replaced`, async ({ app, page }) => {
    // The one byte is the protocol's "ready".
    const body = `${script} postMessage(Uint8Array.of(0));`;
    await page
      .context()
      .route('**/worker_loader.js', (route) => route.fulfill({ body, contentType: 'text/javascript' }), { times: 1 });
    await app.open("console.log('fine')");
    await expect(page.getByText(message)).toBeVisible();
    await app.button('Try again').click();
    await expect(app.lines).toHaveText(['fine']);
  });
}

test('code from a blog runs like clean code', async ({ app }) => {
  const code = "\ufeff#!/usr/bin/env node\r\nconst\u00a0a = 1;\r\nconsole.log(a,\u00a0'b');\r\n";
  await app.open(code);
  await expect(app.lines).toHaveText(['1 b']);
  await app.paste(code.replace('1', '2'));
  await expect(app.lines).toHaveText(['2 b']);
});

for (const [cause, code, fix] of [
  ['curly quotes', 'console.log(‘fixed’);', 'Straighten the quotes'],
  ['Markdown fence', "```js\nconsole.log('fixed');\n```", 'Remove the fence'],
]) {
  test(`${cause}: the cause is named, and one click fixes it`, async ({ app, page }) => {
    await page.goto('./');
    await app.paste(code);
    await expect(page.getByText(cause)).toBeVisible();
    await app.button(fix).click();
    await expect(app.lines).toHaveText(['fixed']);
    expect((await app.code()).trim()).toBe("console.log('fixed');");
  });
}

test('the modelled API is completed', async ({ app, page }) => {
  await page.goto('./');
  await app.paste('process');
  await page.keyboard.type('.nex');
  await page.getByRole('option', { name: 'nextTick' }).click();
  expect(await app.code()).toBe('process.nextTick');
});

test('a missing file is made in one click, and can be edited in its tab', async ({ app }) => {
  await app.open(
    "require('fs').readFile('notes.txt', 'utf8', (error, text) => console.log(error?.code ?? text.trim()))",
  );
  await expect(app.lines).toHaveText(['ENOENT']);
  await app.button('Create notes.txt').click();
  await app.paste('my notes');
  await expect(app.lines).toHaveText(['my notes']);
  await app.button('main.js').click();
  expect(await app.code()).toContain('readFile');
});

test('a file can be opened or dropped, and one that is not text is refused', async ({ app, page }) => {
  await page.goto('./');
  const open = (name, buffer) =>
    page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });
  await open('mine.mjs', Buffer.from("import fs from 'fs'; console.log(fs.existsSync('dropped.txt'))"));
  await expect(app.lines).toHaveText(['false']);

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(['text'], 'dropped.txt'));
    return data;
  });
  await app.editor.dispatchEvent('drop', { dataTransfer });
  await expect(app.lines).toHaveText(['true']);
  await expect(page.getByRole('alert')).toContainText('dropped.txt was added for the program to read');

  await open('photo.png', Buffer.from([0x89, 0xff, 0xfe]));
  await expect(page.getByRole('alert')).toContainText('photo.png was not opened');
});
