// Everyone can use it: any screen, either theme, either language, the keyboard alone.
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { BUSY, FOUR_QUEUES, test } from './playground.js';
import { faultsOfLayout, settled } from './scenes.js';

for (const colorScheme of ['light', 'dark']) {
  test(`axe-core finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    const audit = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(grave.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
    };
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.goto('./#lesson=four-queues');
    await expect(page.getByText('This program has a race')).toBeVisible();
    await audit();
    await app.lines.nth(2).click();
    await audit();
    for (const name of [
      'Lessons',
      'Puzzles',
      'Compare',
      'View',
      'Settings',
      'Help and shortcuts',
      'Copy, embed or export',
    ]) {
      await app.button(name).click();
      await audit();
      await page.keyboard.press('Escape');
    }
    await app.button('Guess first').click();
    await audit();
    await app.button('Guess first').click();

    // Six chains, so that each colour is on the screen.
    await app.open(`const shop = { sold: 0 };
async function buy(n) { await null; shop.sold += 1; console.log(n); }
Promise.all([1, 2, 3, 4, 5, 6].map(buy));`);
    await expect(app.lines).toHaveCount(6);
    await app.lines.nth(2).click();
    await app.variables.getByRole('button', { name: 'Unfold' }).first().click();
    await app.value('sold').click();
    await settled(page);
    await audit();
    await page.setViewportSize({ width: 390, height: 664 });
    await settled(page);
    await audit();
  });
}

for (const [width, height] of [
  [1440, 900],
  [1024, 768],
  [390, 844],
]) {
  for (const locale of ['en-GB', 'ru-RU']) {
    test.describe(`${width} × ${height} in ${locale}`, () => {
      test.use({ viewport: { width, height }, locale });

      test('a busy program stays inside its boxes, and nothing scrolls sideways', async ({ app, page }) => {
        await app.open(BUSY);
        await app.lines.first().click();
        await expect(page.locator('html')).toHaveAttribute('lang', locale.slice(0, 2));
        await settled(page);
        expect(await faultsOfLayout(page)).toEqual([]);
      });
    });
  }
}

test('the language and the theme can be switched, and are remembered', async ({ app, page }) => {
  await page.goto('./');
  await app.button('Settings').click();
  await page.getByLabel('Theme').selectOption('Dark');
  await page.getByLabel('Language').selectOption('Русский');
  await page.reload();
  await expect(app.button('Поделиться')).toBeVisible();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});

test('the keyboard alone plays, steps, asks why and shares', async ({ app, page }) => {
  const tabTo = async (target, key = 'Tab') => {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press(key);
      if (await target.evaluate((element) => element === document.activeElement)) break;
    }
    await expect(target).toBeFocused();
    await expect(target).toHaveCSS('outline-style', 'solid');
  };
  await app.open(FOUR_QUEUES);
  await tabTo(app.button('Step'));
  await page.keyboard.press('Enter');
  await expect(page.locator('[aria-live=polite]', { hasText: 'sets a timer' })).toBeVisible();

  await tabTo(app.button('Play'), 'Shift+Tab');
  await page.keyboard.press('Space');
  await expect(page.locator('.phase.tone-check .chip')).toHaveCount(1);
  await page.keyboard.press('Space');
  await expect(app.button('Play')).toBeFocused();

  await tabTo(app.lines.first(), 'Shift+Tab');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Why “nextTick” before “promise”?' })).toBeVisible();

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Play or pause');
  await page.keyboard.press('Escape');
  await tabTo(app.button('Share'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  expect(await app.copied()).toContain('#v1=');
});
