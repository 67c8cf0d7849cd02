// The npm packages that the site serves, against what real Node printed with them.
import { readFileSync, readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { linkTo, test } from './playground.js';
import { startServer } from './server.js';
import { packed, unpacked } from './stored-links.js';

const CASES = 'tests/fixtures/packages';
const SERVED = JSON.parse(readFileSync('page-packages/package.json', 'utf8')).dependencies;
const LIMITED = "import pLimit from 'p-limit';\nconsole.log(await pLimit(1)(() => 'limited'));";

for (const name of Object.keys(SERVED)) {
  test(`${name} runs as on Node, and is the only package that is downloaded`, async ({ app, page, context }) => {
    const downloads = new Set();
    context.on('request', (request) => downloads.add(/package-(.*)\.json/.exec(request.url())?.[1]));
    const file = readdirSync(CASES).find((file) => new RegExp(`^${name}\\.m?js$`).test(file));
    const [{ stdout }] = JSON.parse(readFileSync(`${CASES}/${name}.json`, 'utf8')).outcomes;
    await app.open(readFileSync(`${CASES}/${file}`, 'utf8'));
    // A row holds all the lines of one print.
    await expect.poll(async () => (await app.lines.allTextContents()).join('\n').trimEnd()).toBe(stdout.trimEnd());
    await expect(page.getByText(`This run uses ${name} ${SERVED[name]} from npm.`)).toBeVisible();
    expect([...downloads].filter(Boolean)).toEqual([name]);
  });
}

test('a file of a package loads by either system, and a named import finds its export', async ({ app }) => {
  await app.open(`import chunk from 'lodash/chunk.js';
import { of } from 'rxjs';
import { map } from 'rxjs/operators';
import { createRequire } from 'module';
const twice = createRequire(import.meta.url)('lodash/multiply').bind(null, 2);
of(1).pipe(map(twice)).subscribe((n) => console.log(chunk([n, n], 1)));
await import('lodash/chunk').catch((error) => console.log(error.code));`);
  await expect(app.lines).toHaveText(['[ [ 2 ], [ 2 ] ]', 'ERR_MODULE_NOT_FOUND']);
});

test('any other package gets the list, and the command', async ({ app, page }) => {
  await app.open("require('axios')");
  await expect(page.getByRole('status').filter({ hasText: 'axios' })).toContainText(/p-queue.*npx hexloop run/);
});

test('a link names the version, and the page says when it has another', async ({ app, page, visitor }) => {
  await app.open(LIMITED);
  await expect(app.lines).toHaveText(['limited']);
  await app.button('Share').click();
  const [address, payload] = (await app.copied()).split('#v1=');
  const stored = unpacked(payload);
  expect(stored.packages).toEqual([['p-limit', SERVED['p-limit']]]);
  await expect(page.getByText('was written with')).toHaveCount(0);

  const other = await visitor(`${address}#v1=${packed({ ...stored, packages: [['p-limit', '1.0.0']] })}`);
  await expect(other.page.getByText('was written with p-limit 1.0.0')).toBeVisible();
  await expect(other.lines).toHaveText(['limited']);
});

test('the site holds the licence of each package, and of what they depend on', async ({ page, request }) => {
  await page.goto('./');
  const notices = await (await request.get(await page.locator('link[rel=license]').getAttribute('href'))).text();
  const owners = notices.match(/(?<==\n).*/g).flatMap((line) => line.split(', '));
  expect(owners).toEqual(expect.arrayContaining([...Object.keys(SERVED), 'yocto-queue', 'body-parser']));
});

test.describe('with the offline copy', () => {
  test.use({ serviceWorkers: 'allow' });

  test('a first visit downloads no package, and one that has been used is kept', async ({ app, page }) => {
    const server = await startServer();
    await page.goto(server.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    expect([...server.counts.keys()].filter((address) => address.includes('package'))).toEqual([]);
    for (const isOnline of [true, false]) {
      if (!isOnline) server.close();
      await page.goto('about:blank');
      await page.goto(new URL(linkTo(LIMITED), server.url).href);
      await expect(app.lines).toHaveText(['limited']);
    }
  });
});
