// A snippet on the browser's loop: choosing it, its document, real clicks, and Node beside it.
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { linkTo, test } from './playground.js';

const ZERO_AND_ONE = `setTimeout(() => console.log('one'), 1);
setTimeout(() => console.log('zero'), 0);`;

const COUNTER = `<button id="add">Add</button><p>none</p>
<script>
let count = 0;
add.onclick = async () => {
  document.querySelector('p').textContent = 'count ' + ++count;
  await new Promise(requestAnimationFrame);
  console.log('clicked', count);
};
</script>`;

/** @param {string} code */
const inBrowser = (code) => `${linkTo(code)}&node=browser`;
/** @param {import('@playwright/test').Page} page */
const documentIn = (page) => page.getByRole('region', { name: 'Document' });
/** @param {import('@playwright/test').Page} page */
const versionIn = (page) => page.getByRole('combobox', { name: 'Node version' });

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test("a Node visitor is warned without the browser's library, and Compare names the rule", async ({
    app,
    page,
    context,
  }) => {
    const downloads = [];
    context.on('request', (request) => downloads.push(request.url()));
    const isBrowsers = (url) => url.endsWith('library-browser.json');
    const kept = () =>
      page.evaluate(async () => {
        await navigator.serviceWorker.ready;
        const [name] = await caches.keys();
        return (await (await caches.open(name)).keys()).map((request) => request.url);
      });
    await app.open(ZERO_AND_ONE);
    await expect(app.lines).toHaveText(['one', 'zero']);
    await expect(page.getByText('A browser prints this differently.')).toBeVisible();
    expect((await kept()).some((url) => url.endsWith('library-files.json'))).toBe(true);
    expect([...downloads, ...(await kept())].filter(isBrowsers)).toEqual([]);

    await app.button('Compare with the browser').click();
    await expect(page.getByRole('dialog')).toContainText('Node 24 prints “one” where the browser prints “zero”');
    await expect(page.getByRole('dialog')).toContainText('Node raises a delay of 0 to 1 ms');
    expect(downloads.some(isBrowsers)).toBe(true);
  });
});

test('the picker and the offers switch between Node and the browser', async ({ app, page }) => {
  await app.open(ZERO_AND_ONE);
  await versionIn(page).selectOption({ label: 'Browser' });
  await expect(app.lines).toHaveText(['zero', 'one']);
  await app.lines.first().click();
  await expect(app.phase).toHaveText(/^task/);

  await app.paste("process.nextTick(() => console.log('tick'));");
  await app.button('Run it on Node').click();
  await expect(app.lines).toHaveText(['tick']);

  await app.paste('console.log(document.readyState);');
  await app.button('Run it in the browser').click();
  await expect(app.lines).toHaveText(['loading']);

  await versionIn(page).selectOption({ label: 'Node 24' });
  await app.paste(COUNTER);
  await app.button('Run it in the browser').click();
  await expect(documentIn(page)).toContainText('none');
});

test('a click in the document joins the run and its link, and shows only once a frame renders', async ({
  app,
  page,
  visitor,
}) => {
  await page.goto(inBrowser(COUNTER));
  await app.button('Click button#add').click();
  await expect(app.lines).toHaveText(['clicked 1']);
  await app.lines.first().click();
  await expect(app.phase).toHaveText(/^animation frame/);
  await expect(app.value('count')).toContainText('1');
  await expect(app.promises).toContainText('fulfilled');
  await expect(documentIn(page)).toContainText('changed, but not drawn yet');
  await expect(documentIn(page)).toContainText('none');
  expect((await new AxeBuilder({ page }).include('.document').analyze()).violations).toEqual([]);
  await app.button('Play').click();
  await expect(documentIn(page)).toContainText('count 1');

  await app.button('Share').click();
  const other = await visitor(await app.copied());
  await expect(other.lines).toHaveText(['clicked 1']);
  await other.button('Remove the clicks').click();
  await expect(other.lines).toHaveCount(0);
});

test("a snippet's markup cannot run script, load a resource or style the page", async ({ app, page, context }) => {
  const requests = [];
  context.on('request', (request) => requests.push(request.url()));
  const markup = `<style>body, .element { background: rgb(1, 2, 3) !important } @import 'lure.css';</style>
<link rel="stylesheet" href="lure.css">
<p id="app" class="toast" style="position: fixed; background: url(lure.png)" onclick="window.lured = 1">styled</p>
<img src="lure.png" alt="<img src=lure.png onerror=window.lured=1>"><video src="lure.mp4" poster="lure.png"></video>
<a href="javascript:window.lured=1" id='"><img src=lure.png>'>&lt;script>window.lured = 1&lt;/script></a>
<script>
window.lured = top.lured = parent.lured = 1;
document.body.insertAdjacentHTML('beforeend', '<b><img src=lure.png><script>window.lured = 1<\\/script></b>');
console.log('ran');
</script>`;
  await page.goto(inBrowser(markup));
  await expect(app.lines).toHaveText(['ran']);
  const view = documentIn(page);
  await expect(view).toContainText('<script>window.lured = 1</script>');
  await app.button('Click p#app.toast').click();
  await expect(view).toContainText('Clicks: #app');

  expect(await page.evaluate('window.lured')).toBeUndefined();
  expect(requests.filter((url) => new URL(url).pathname.includes('lure'))).toEqual([]);
  const drawn = await view.locator('.screen *').evaluateAll((elements) =>
    elements.map((element) => ({
      shape: [element.localName, element.className, ...element.getAttributeNames().sort()].join(' ').trim(),
      position: getComputedStyle(element).position,
      background: getComputedStyle(element).backgroundColor,
    })),
  );
  for (const { shape, position, background } of drawn) {
    expect(shape).toMatch(/^(div element class|button {2}aria-label type|span( {2}class)?|small)$/);
    expect([position, background === 'rgb(1, 2, 3)']).toEqual(['static', false]);
  }
  await expect(page.locator('body')).not.toHaveCSS('background-color', 'rgb(1, 2, 3)');
});
