// The screen fits the program and the visitor: each size, the panes, Present, and the first minute.
import { expect } from '@playwright/test';
import { FOUR_QUEUES, test } from './playground.js';
import { HTTP_EXCHANGE, SCENES, SCREENS, faultsOfLayout, showScene } from './scenes.js';

test.describe('in Russian, whose words are the longer', () => {
  test.use({ locale: 'ru-RU', reducedMotion: 'reduce' });

  for (const scene of SCENES) {
    test(`nothing is clipped or overlaps at any size: ${scene.name}`, async ({ page, baseURL }) => {
      for await (const { name } of showScene(page, baseURL, scene, SCREENS)) {
        expect.soft(await faultsOfLayout(page), name).toEqual([]);
      }
    });
  }
});

test('the check of the layout sees an overlap', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  await app.lines.first().click();
  await page.addStyleTag({ content: '.chip { position: fixed; top: 0; left: 0 }' });
  expect((await faultsOfLayout(page)).join()).toContain('lies on');
});

test('a phone has the running line, the sentence, the queues and the output on one screen', async ({
  app,
  page,
  baseURL,
}) => {
  const phones = SCREENS.filter(({ width }) => width < 640);
  for (const scene of SCENES) {
    for await (const { name } of showScene(page, baseURL, scene, phones)) {
      const { y: fold } = await page.locator('.transport').boundingBox();
      for (const part of ['.cm-current-line', '.sentence', '.ring', '.row.now']) {
        await expect(page.locator(part)).toBeInViewport();
        const { y, height } = await page.locator(part).boundingBox();
        expect(y + Math.min(height, 26), `${part} of ${scene.name} at ${name}`).toBeLessThan(fold + 1);
      }
      await expect(app.button('Step')).toBeInViewport();
    }
  }
});

test('the pool and the sockets appear only when the program has them', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  await expect(page.locator('.pool, .sockets')).toHaveCount(0);
  await app.paste(HTTP_EXCHANGE);
  await app.lines.filter({ hasText: 'asked for' }).click();
  await expect(page.locator('.sockets')).toContainText('server on port 3000');
});

test('the stage holds still during a run', async ({ app, page }) => {
  await page.goto('./');
  await expect(app.lines).toHaveCount(3);
  const places = () =>
    page
      .locator('.editor, .variables, .ring, .hub > .box, .promises, .lanes')
      .evaluateAll((parts) => parts.map((part) => JSON.stringify(part.getBoundingClientRect())));
  await app.button('Step').click();
  const first = await places();
  while (!/^(\d+) \/ \1$/.test(await app.counter.textContent())) {
    await app.button('Step').click();
    expect(await places()).toEqual(first);
  }
});

test('a pane can be dragged, moved by keys and hidden, and stays so', async ({ app, page }) => {
  await app.open(FOUR_QUEUES);
  const width = async () => (await page.locator('.pane.code').boundingBox()).width;
  const edge = page.getByRole('separator', { name: 'Width of the code' });
  await edge.hover();
  await page.mouse.down();
  await page.mouse.move(576, 300);
  await page.mouse.up();
  await expect.poll(width).toBeCloseTo(576, -1);
  await edge.press('ArrowLeft');
  await expect.poll(width).toBeCloseTo(533, -1);
  await expect(app.counter).toHaveText(/^1 \//);

  await app.button('View').click();
  await page.getByRole('checkbox', { name: 'Variables' }).click();
  await page.reload();
  await expect.poll(width).toBeCloseTo(533, -1);
  await expect(app.variables).toBeHidden();
  await app.button('View').click();
  await app.button('Reset the panes').click();
  await page.keyboard.press('Escape');
  await expect(app.variables).toBeVisible();
});

test('Present has larger type, and keeps the running line in view', async ({ app, page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await app.open(`console.log('top');${'\n'.repeat(80)}console.log('bottom');`);
  const { height } = await app.lines.first().boundingBox();
  await app.button('Present').click();
  await expect.poll(async () => (await app.lines.first().boundingBox()).height).toBeGreaterThan(height * 1.4);
  for (const line of await app.lines.all()) {
    await line.click();
    await expect(page.locator('.cm-current-line')).toContainText(await line.textContent());
    await expect(page.locator('.cm-current-line')).toBeInViewport({ ratio: 0.9 });
  }
  await page.keyboard.press('Escape');
  await expect(app.button('Present')).toBeVisible();
});

test('a first visit says what the page is for, and a race is one click away', async ({ page }) => {
  await page.goto('./');
  await expect(page.getByText('See what async code does, and why')).toBeVisible();
  await expect(page.locator('.verdict .icon')).toBeVisible();
  await page.getByRole('link', { name: 'Try a program with a race' }).click();
  await expect(page.getByText('This program has a race')).toBeVisible();
});
