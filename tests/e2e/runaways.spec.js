// Nothing that a snippet or a link holds can hang the page.
import { readFileSync, readdirSync } from 'node:fs';
import { constants, crc32, deflateRawSync } from 'node:zlib';
import { expect, test } from '@playwright/test';

const outputOf = (page) => page.getByRole('log', { name: 'Predicted output' });

async function expectRecovery(page) {
  await page.locator('.cm-content').fill("console.log('recovered', 6 * 7)");
  await expect(outputOf(page)).toContainText('recovered 42');
}

for (const name of readdirSync('tests/runaways')) {
  test(`${name} is stopped with a message, and the next edit is predicted`, async ({ page }) => {
    const [heading, ...lines] = readFileSync(`tests/runaways/${name}`, 'utf8').split('\n');
    const cause = heading.replace('// Stopped by: ', '');
    await page.goto(`./#code=${encodeURIComponent(lines.join('\n'))}`);
    const stoppedBy = (causes) => page.getByText(new RegExp(`(reached the |program ).*(${causes})`)).first();
    // On a busy machine real time can run out first. Memory is sure to fill once that limit is raised.
    await expect(stoppedBy(`${cause}|real time limit`)).toBeVisible();
    if (cause === 'memory limit') {
      if (await stoppedBy('real time limit').isVisible()) await page.getByRole('button', { name: /^Raise/ }).click();
      await expect(stoppedBy(cause)).toBeVisible();
    }
    await expect(outputOf(page)).toContainText('before');
    await expectRecovery(page);
  });
}

test('100,000 nested brackets are refused', async ({ page }) => {
  await page.goto(`./#code=${'['.repeat(100_000)}`);
  await expect(page.getByText('nesting limit').first()).toBeVisible();
  await expectRecovery(page);
});

// Deflate packs 1,032 to 1 at best, so a gigabyte is too long as a link, and half of one only once inflated.
for (const megabytes of [512, 1024]) {
  test(`a link that inflates to ${megabytes} MB is refused`, async ({ page }) => {
    const megabyte = deflateRawSync(Buffer.alloc(1 << 20, ' '), { finishFlush: constants.Z_FULL_FLUSH });
    const deflated = Buffer.concat([...Array(megabytes).fill(megabyte), deflateRawSync('')]);
    const sum = Buffer.alloc(4);
    sum.writeUInt32LE(crc32(deflated));
    await page.goto(`./#v1=${Buffer.concat([sum, deflated]).toString('base64url')}`);
    await expect(page.getByText('too large').first()).toBeVisible();
    await expectRecovery(page);
  });
}
