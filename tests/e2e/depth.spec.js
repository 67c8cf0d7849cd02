// Running out of the browser's stack is Hexloop's limit: it is named, and nothing is lost.
import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@playwright/test';

const outputOf = (page) => page.getByRole('log', { name: 'Predicted output' });

async function expectStackLimit(page, marker) {
  await expect(outputOf(page)).toContainText(marker);
  await expect(page.getByText("Hexloop's own stack ran out").first()).toBeVisible();
  await expect(page.getByText('about 12,500 calls').first()).toBeVisible();
  await expect(outputOf(page)).not.toContainText('Node.js v');
  await expect(page.getByText(/bug in Hexloop|only order/)).toHaveCount(0);
}

test('no kind of recursion kills the engine or loses the output', async ({ page }) => {
  test.slow();
  await page.goto('./#code=0');
  for (const name of readdirSync('tests/deep')) {
    await test.step(name, async () => {
      const code = readFileSync(`tests/deep/${name}`, 'utf8').replace("'before'", `'before ${name}'`);
      await page.locator('.cm-content').fill(code);
      await expectStackLimit(page, `before ${name}`);
    });
  }
});

test('an overflow that the engine cannot see coming is the same limit', async ({ page }) => {
  await page.goto(`./#code=${encodeURIComponent("eval('('.repeat(50000))")}`);
  await expect(page.getByText("Hexloop's own stack ran out").first()).toBeVisible();
  await page.locator('.cm-content').fill("console.log('recovered')");
  await expect(outputOf(page)).toContainText('recovered');
});

test('a finite recursion works, or else is not shown as a crash of Node', async ({ page }) => {
  const code = "const sum = (n) => (n ? n + sum(n - 1) : 0); console.log('sum', sum(300)); sum(9000);";
  await page.goto(`./#code=${encodeURIComponent(code)}`);
  await expectStackLimit(page, 'sum 45150');
});
