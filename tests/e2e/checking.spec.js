// The search for a failing run, which the page makes without being asked.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './playground.js';

const SEARCH = { timeout: 30_000 };

/** @param {string} name */
const sample = (name) => readFileSync(`tests/fixtures/races/samples/${name}.js`, 'utf8');

const STORIES = [
  { name: 'lost-update-random', call: "deposit\\('alice', [12]0\\)", lines: [5, 10, 6], shows: /AssertionError/ },
  { name: 'lost-update-file', call: 'deposit\\([12]0\\)', lines: [5, 6, 6], shows: /AssertionError/ },
  { name: 'oversold', call: 'The function on line 4 \\(call [12]\\)', lines: [5, 6, 7], shows: /stock -1/ },
];

for (const { name, call, lines, shows } of STORIES) {
  test(`${name} is explained by its calls and lines, and its run can be opened`, async ({ page, app }) => {
    const [read, wait, write] = lines;
    const reads = new RegExp(`^${call} reads .* on line ${read}\\b.* then waits at await .* on line ${wait}\\.$`);
    const writes = new RegExp(`^${call} writes .* on line ${write}\\b`);
    await app.open(sample(name));
    await expect(page.locator('.story li')).toHaveText([reads, reads, writes, writes], SEARCH);

    await expect(app.output).not.toContainText(shows);
    await app.button('Show that run').click();
    await expect(app.output).toContainText(shows);
    await app.button('Back to the default run').click();
    await expect(app.output).not.toContainText(shows);
  });
}

test('the fixed program passes, and an edit takes the old story away', async ({ page, app }) => {
  await app.open(sample('lost-update-file'));
  await expect(page.getByRole('heading', { name: 'This program can fail' })).toBeVisible(SEARCH);
  await app.paste(sample('lost-update-file-fixed'));
  await expect(page.locator('.story')).toHaveCount(0);
  await expect(page.getByText(/none found in \d+ runs/)).toBeVisible(SEARCH);
  await expect(page.locator('.story')).toHaveCount(0);
});
