// Answering with a link, writing a quiz, pictures, embeds, puzzles and drafts, each as a new visitor would.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import sharp from 'sharp';
import { FOUR_QUEUES, Playground, linkTo, test } from './playground.js';

const SHARING = 'Copy, embed or export';
const QUIZ = `//? Who is <b>first</b>?
setTimeout(() => {
  console.log('timer'); //? The loop comes <img src=x> last.
});
Promise.resolve().then(() => {
  console.log('then'); //? A microtask beats any timer.
});`;

/** Moves the cards into an order by their arrows, and hands it in. */
async function guess(app, lines) {
  const cards = app.page.locator('.guess samp');
  await expect(cards).toHaveCount(lines.length);
  for (const [place, line] of lines.entries()) {
    while ((await cards.allTextContents()).indexOf(line) > place) await app.button(`Move “${line}” up`).click();
  }
  await app.button('Check my order').click();
}

async function download(app, name) {
  const [file] = await Promise.all([app.page.waitForEvent('download'), app.button(name).click()]);
  return file.path();
}

async function embed(app, choices) {
  await app.open(FOUR_QUEUES);
  await app.button(SHARING).click();
  for (const name of choices) await app.page.getByRole('checkbox', { name }).click();
  await app.button('Copy the embed code').click();
  const snippet = await app.copied();
  await app.page.goto(new URL('/api/delay', app.page.url().replace('127.0.0.1', 'localhost')).href);
  await app.page.setContent(`<article style="width: 720px">${snippet}</article>`);
  return new Playground(app.page.frameLocator('iframe'));
}

test('a question is answered with a link that opens on the reason, and as Markdown', async ({ app, page, visitor }) => {
  await page.goto('./');
  await app.paste(FOUR_QUEUES);
  await app.lines.getByText('promise').click();
  const reason = await page.locator('.why .chain').textContent();
  await app.button('Share').click();
  const link = await app.copied();
  const other = await visitor(link);
  await expect(other.page.locator('.why .chain')).toHaveText(reason);
  await expect(other.page.locator('.why h3')).toBeInViewport();

  await page.bringToFront();
  await expect(page.getByRole('button', { name: /^B · / })).toBeVisible();
  await app.button(SHARING).click();
  await app.button('Copy as Markdown').click();
  await expect(page.getByText('Markdown copied')).toBeVisible();
  const markdown = await app.copied();
  const parts = [FOUR_QUEUES, 'Node 24, as CommonJS', 'timeout\nimmediate', 'immediate\ntimeout', '### Why', link];
  for (const part of parts) expect(markdown).toContain(part);
});

test('a link keeps a comparison', async ({ app, page, visitor }) => {
  await app.open(FOUR_QUEUES);
  await app.button('Compare').click();
  await page.getByLabel('Module on the right').selectOption('ES module');
  await expect(page.locator('.side').last().locator('.lines li').first()).toHaveText('promise');
  await app.button('Copy the link').click();
  const other = await visitor(await app.copied());
  await expect(other.page.locator('.side .lines li:first-child')).toHaveText(['nextTick', 'promise']);
});

test('a link keeps a failing run, its story and a variable', async ({ app, page, visitor }) => {
  await app.open(readFileSync('tests/fixtures/races/samples/oversold.js', 'utf8'));
  await app.button('Show that run').click();
  await expect(app.output).toContainText('stock -1');
  await app.button('Last').click();
  await app.value('stock').click();
  await expect(page.locator('.history li').last()).toContainText('-1');
  await app.button('Share').click();
  const other = await visitor(await app.copied());
  await expect(other.output).toContainText('stock -1');
  for (const list of ['.story li', '.history li']) {
    await expect(other.page.locator(list)).toHaveText(await page.locator(list).allTextContents());
  }
});

test('a link that is too long for a chat comes with a warning', async ({ app, page }) => {
  await app.open(`// ${Array.from({ length: 900 }, (_, index) => (index * 7919) ** 2 % 99991).join(' ')}`);
  await app.button('Share').click();
  await expect(page.getByRole('alert')).toContainText(`This link has ${(await app.copied()).length} characters`);
});

test('a quiz with notes is written, shared, guessed and then read', async ({ app, page, visitor }) => {
  await page.goto('./');
  await app.paste(QUIZ);
  await expect(app.lines).toHaveText(['then', 'timer']);
  await app.button('Last').click();
  await app.button('Guess first').click();
  await app.button('Share').click();

  const other = await visitor(await app.copied());
  await expect(other.page.getByRole('heading', { name: 'Who is <b>first</b>?' })).toBeVisible();
  await expect(other.output).toHaveCount(0);
  await expect(other.editor.getByText('A microtask beats')).toBeHidden();
  await guess(other, ['then', 'timer']);
  await expect(other.page.getByRole('heading', { name: 'Right!' })).toBeVisible();
  await expect(other.editor.getByText('A microtask beats')).toBeVisible();
  await other.button('Begin').click();
  await expect(other.page.locator('.lesson-note')).toHaveText('A microtask beats any timer.');
  await other.button('Continue').click();
  await expect(other.page.locator('.lesson-note')).toHaveText('The loop comes <img src=x> last.');
  await expect(other.phase).toHaveText(/^timers/);
});

test('a step is saved as a PNG and an SVG that show the same, and a run as a GIF', async ({ app, page }) => {
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await app.open(`${FOUR_QUEUES}\nconsole.log('<a>&\\x07');`);
  await app.lines.getByText('timeout').click();
  const sentence = await page.locator('.sentence').textContent();
  expect(fetched.filter((url) => /pictures\.js|course\.json/.test(url))).toEqual([]);
  const save = async (name) => {
    await app.button(SHARING).click();
    return readFileSync(await download(app, name));
  };

  const [png, svg] = [await save('Save this step as PNG'), await save('Save as SVG')];
  expect(await sharp(png).metadata()).toMatchObject({ format: 'png', width: 2560, height: 1440 });
  const text = svg.toString().replace(/<[^>]+>/g, '');
  for (const part of [sentence, 'setImmediate(', 'timers', '&lt;a&gt;&amp;', 'Node 24']) expect(text).toContain(part);
  // librsvg draws the SVG, as a program other than a browser would.
  const small = (image) => sharp(image).resize(160, 90).removeAlpha().greyscale().raw().toBuffer();
  const [painted, drawn] = await Promise.all([small(png), small(svg)]);
  const difference = painted.reduce((sum, grey, at) => sum + Math.abs(grey - drawn[at]), 0) / painted.length;
  expect(difference).toBeLessThan(2);
  expect((await sharp(png).stats()).channels[0].stdev).toBeGreaterThan(10);

  const gif = await save('Save the run as GIF');
  const { pages, width } = await sharp(gif).metadata();
  expect([pages > 10, width, gif.length < 1e6]).toEqual([true, 1280, true]);
  const frame = (page) => sharp(gif, { page }).raw().toBuffer();
  expect((await frame(0)).equals(await frame(pages - 1))).toBe(false);
});

test('an embed shows the two panes that were chosen, and plays by itself', async ({ app }) => {
  const frame = await embed(app, ['Event loop', 'Variables', 'Play by itself']);
  await expect(frame.lines.last()).toBeInViewport({ ratio: 1 });
  await expect(frame.editor).toBeInViewport();
  await expect(frame.page.getByRole('region', { name: /Event loop|Variables|Promises/ })).toHaveCount(0);
  await expect(frame.page.locator('.row.now')).toContainText('nextTick');
});

test('an embed can be a quiz', async ({ app }) => {
  const frame = await embed(app, ['Make it a quiz']);
  await guess(frame, ['nextTick', 'promise', 'immediate', 'timeout']);
  await expect(frame.page.getByRole('heading', { name: 'Right!' })).toBeVisible();
});

test('three puzzles are guessed and explained, and the progress is there after a restart', async ({
  app,
  page,
  browser,
}) => {
  await page.goto('./');
  await app.button('Puzzles').click();
  await page.getByRole('link', { name: 'Start with number 1' }).click();
  for (const [index, id] of ['zero-delay', 'timer-and-promise', 'executor'].entries()) {
    await expect(page.getByText(`Puzzle ${index + 1} of`)).toBeVisible();
    await expect(page.locator('.lesson-note')).toHaveCount(0);
    await guess(
      app,
      JSON.parse(readFileSync(`web/puzzles/${id}.json`, 'utf8'))
        .outcomes[0].stdout.trim()
        .split('\n'),
    );
    await expect(page.getByRole('heading', { name: 'Right!' })).toBeVisible();
    await expect(page.locator('.lesson-note')).toBeVisible();
    await page.getByRole('link', { name: 'Next puzzle' }).click();
  }

  const restarted = await browser.newContext({ storageState: await page.context().storageState() });
  const later = new Playground(await restarted.newPage());
  await later.page.goto('./');
  await later.button('Puzzles').click();
  await expect(later.page.getByRole('img', { name: 'solved' })).toHaveCount(3);
  await expect(later.page.getByRole('link', { name: 'Go on with number 4' })).toBeVisible();
  await restarted.close();
});

test('lessons that cannot be downloaded say so, and can be tried again', async ({ app, page, context }) => {
  await context.route('**/course.json', (route) => route.fulfill({ status: 404 }));
  await page.goto('./#lesson=four-queues');
  await expect(page.getByRole('alert')).toContainText('could not be loaded');
  await app.button('Lessons').click();
  await expect(app.button('Try again')).toBeVisible();
  await context.unroute('**/course.json');
  await app.button('Try again').click();
  await page.getByRole('link', { name: 'Four queues' }).click();
  await expect(page.getByRole('heading', { name: 'Four queues' })).toBeVisible();
});

test('drafts are named, searched, exported, and imported into cleared storage', async ({ app, page }) => {
  for (const word of ['apple', 'Груша']) {
    await page.goto(linkTo('1'));
    await expect(app.editor).toHaveText('1');
    await app.paste(`console.log('${word}')`);
    await expect(app.lines).toHaveText([word]);
  }
  const drafts = page.locator('.drafts .entry');
  await app.button('Drafts').click();
  await app.button('Name this draft').last().click();
  await page.getByLabel('Name of the draft').fill('For the talk');
  await page.keyboard.press('Enter');
  const file = await download(app, 'Export all');

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await app.button('Drafts').click();
  await expect(drafts).toHaveCount(0);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), app.button('Import').click()]);
  await chooser.setFiles(file);
  await expect(drafts).toHaveCount(2);
  await page.getByRole('searchbox').fill('груша');
  await expect(drafts).toHaveText([/Груша/]);
  await page.getByRole('searchbox').fill('TALK apple');
  await expect(drafts).toHaveText([/For the talk/]);
  await drafts.click();
  await expect(app.lines).toHaveText(['apple']);
});

test('the page names a title, a description and a picture for previews', async ({ page, request }) => {
  await page.goto('./');
  const content = (name) => page.locator(`meta[property="og:${name}"]`).getAttribute('content');
  expect([await content('title'), await content('description')]).toEqual([await page.title(), expect.any(String)]);
  const picture = await (await request.get(await content('image'))).body();
  expect(await sharp(picture).metadata()).toMatchObject({ format: 'png', width: 1280 });
});
