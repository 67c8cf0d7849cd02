// A new release arrives on a host that caches as GitHub Pages does, while a tab is open on the previous one.
//
// `./dev test e2e` uses the quick build as the previous release: its wasm and scripts do not fit those of the release
// build. HEXLOOP_PREVIOUS_DIST names any other, such as the site of an earlier commit.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { Playground, test as base } from './playground.js';
import { DIST, startServer } from './server.js';

const PREVIOUS_DIST = process.env.HEXLOOP_PREVIOUS_DIST ?? 'target/previous-site';
const DRAFT = "console.log('my draft')";
const EDITED = "console.log('edited after the release')";
/** It needs a part of the library that nothing before it has downloaded. */
const NEEDS_ZLIB = "console.log(require('zlib').gzipSync('a')[0])";
const KEEPS_THE_WORKER_BUSY = "/(a+)+$/.test('a'.repeat(60) + 'b')";

const bootScriptOf = (site) => /src="([^"]*boot\.js)"/.exec(readFileSync(path.join(site, 'index.html'), 'utf8'))[1];
const expectRelease = (page, site) => expect(page.locator(`script[src="${bootScriptOf(site)}"]`)).toBeAttached();

const test = base.extend({
  /** The previous release, open in `app` with a draft. */
  async server({ app, page }, use) {
    expect(existsSync(PREVIOUS_DIST), `${PREVIOUS_DIST} is built`).toBe(true);
    expect(bootScriptOf(PREVIOUS_DIST)).not.toBe(bootScriptOf(DIST));
    const server = await startServer(PREVIOUS_DIST);
    server.hosting.likeGitHubPages = true;
    await page.goto(server.url);
    await app.paste(DRAFT);
    await expect(app.lines).toHaveText(['my draft']);
    await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).toContain('draft');
    await use(server);
    server.close();
  },
});

/** An edit during a long run makes the page end its worker and start another. */
async function editWithNewWorker(app, code) {
  await app.page.evaluate(() => performance.clearMarks());
  await app.paste(KEEPS_THE_WORKER_BUSY);
  await app.page.waitForFunction(() => performance.getEntriesByName('hexloop:predict', 'mark').length > 0);
  const restarted = app.page.waitForEvent('worker');
  await app.paste(code);
  await restarted;
}

async function expectDraft(app, code, printed) {
  await expect(app.lines).toHaveText([printed]);
  expect(await app.code()).toBe(code);
}

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('an open tab goes on working, and a new one gets the new release whole', async ({ app, page, server }) => {
    test.slow();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.evaluate(() =>
      navigator.serviceWorker.addEventListener('controllerchange', () => (self.upgraded = true)),
    );
    server.hosting.root = DIST;

    const second = new Playground(await page.context().newPage());
    await second.page.goto(server.url);
    await expectRelease(second.page, DIST);
    await expectDraft(second, DRAFT, 'my draft');
    await page.waitForFunction(() => self.upgraded);
    await second.page.close();

    await editWithNewWorker(app, NEEDS_ZLIB);
    await expect(app.lines).toHaveText(['31']);
    await expectRelease(page, PREVIOUS_DIST);

    server.close();
    await page.reload();
    await expectRelease(page, DIST);
    await expectDraft(app, NEEDS_ZLIB, '31');
  });

  test('a reload gets the new release and the draft', async ({ app, page, server }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    server.hosting.root = DIST;
    await page.reload();
    await expectRelease(page, DIST);
    await expectDraft(app, DRAFT, 'my draft');
  });
});

test.describe('without a service worker, as in a private window', () => {
  test('a reload gets the new release and the draft', async ({ app, page, server }) => {
    server.hosting.root = DIST;
    await app.paste(EDITED);
    await expect(app.lines).toHaveText(['edited after the release']);
    await page.reload();
    await expectRelease(page, DIST);
    await expectDraft(app, EDITED, 'edited after the release');
  });

  test('an open tab that needs a file which is gone asks for a reload, and keeps the edit', async ({
    app,
    page,
    server,
  }) => {
    server.hosting.root = DIST;
    await app.paste(NEEDS_ZLIB);
    await expect(page.getByText(/could not be loaded.*reload the page/)).toBeVisible();
    await page.reload();
    await expectDraft(app, NEEDS_ZLIB, '31');
  });

  test('a cached page whose files are gone fetches the new one by itself', async ({ app, page, server }) => {
    const stalePage = readFileSync(path.join(PREVIOUS_DIST, 'index.html'), 'utf8');
    server.hosting.root = DIST;
    await page.goto('about:blank');
    // The page is all that the browser has left of the previous release.
    await page.route(server.url, (route) => route.fulfill({ contentType: 'text/html', body: stalePage }), { times: 1 });
    await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
    await page.goto(server.url, { waitUntil: 'commit' });
    await expectDraft(app, DRAFT, 'my draft');
    await expectRelease(page, DIST);
  });
});
