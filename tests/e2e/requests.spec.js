// The browser's fetch behind the simulated poll, against the test server, and requests to a snippet's own server.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { test } from './playground.js';

/** An endpoint of the test server, with a query of its own so that its requests can be counted. */
function endpoint(path) {
  const url = new URL(`/api/${path}`, process.env.HEXLOOP_URL);
  url.searchParams.set('id', randomUUID());
  const counter = new URL(`/api/count?url=${encodeURIComponent(url.pathname + url.search)}`, url);
  return { url: url.href, count: async () => Number(await (await fetch(counter)).text()) };
}

/** Another origin, which exists only as a mock. It lists the requests that reach it. */
async function otherOrigin(page, allowedOrigin) {
  const origin = { url: 'https://elsewhere.test/data', requests: [] };
  await page.route(origin.url, (route) => {
    origin.requests.push(route.request().method());
    return route.fulfill({ body: 'answer', headers: { 'access-control-allow-origin': allowedOrigin } });
  });
  return origin;
}

const printing = (url) =>
  `fetch('${url}').then((r) => r.text()).then(console.log, (error) => console.log(error.message));`;

test('real answers and a timer print in order, and each request is sent once', async ({ app, visitor }) => {
  const [slow, quick] = [900, 20].map((ms) => endpoint(`delay?ms=${ms}&body=${ms}`));
  const code = `${printing(slow.url)}\n${printing(quick.url)}\nsetTimeout(() => console.log('timer'), 450);`;
  await app.open(code);
  await expect(app.lines).toHaveText(['20', 'timer', '900']);

  for (const name of ['Step', 'Last', 'Back', 'First']) await app.button(name).click();
  await app.paste(`${code}\nconsole.log('edited');`);
  await expect(app.lines).toHaveText(['edited', '20', 'timer', '900']);
  await app.button('Share').click();
  const other = await visitor(await app.copied());
  await expect(other.lines).toHaveText(['edited', '20', 'timer', '900']);
  expect([await slow.count(), await quick.count()]).toEqual([1, 1]);

  await app.button('Send again').click();
  await expect.poll(slow.count).toBe(2);
  await expect(app.lines).toHaveText(['edited', '20', 'timer', '900']);
});

test('a request to another origin waits for Send', async ({ app, page }) => {
  const elsewhere = await otherOrigin(page, '*');
  await app.open(printing(elsewhere.url));
  await app.button('Last').click();
  await expect(app.phase).toHaveText(/^poll.*waiting/);
  await expect(page.getByText('not sent')).toBeVisible();
  expect(elsewhere.requests).toEqual([]);
  await app.button('Send').click();
  await expect(app.lines).toHaveText(['answer']);
  expect(elsewhere.requests).toEqual(['GET']);
});

test("a POST to the page's own origin waits too, and goes without cookies or a referrer", async ({ app, context }) => {
  const echo = endpoint('echo');
  await context.addCookies([{ name: 'session', value: 'private', url: echo.url }]);
  await app.open(`fetch('${echo.url}', { method: 'POST', body: 'hello' }).then((r) => r.json())
  .then(({ body, headers }) => console.log(body, headers.cookie, headers.referer));`);
  await expect(app.button('Send')).toBeVisible();
  expect(await echo.count()).toBe(0);
  await app.button('Send').click();
  await expect(app.lines).toHaveText(['hello undefined undefined']);
});

test("a blocked request fails as Node's would, and the page gives the real cause", async ({ app, page }) => {
  const { url } = await otherOrigin(page, 'https://nobody.test');
  await app.open(printing(url));
  await app.button('Send').click();
  await expect(app.lines).toHaveText(['fetch failed']);
  await expect(page.getByText('CORS)')).toBeVisible();
});

test('a response over the size limit gets a clear message', async ({ app, page }) => {
  await app.open(printing(endpoint('oversized').url));
  await expect(page.getByText('response size limit').first()).toBeVisible();
  await app.paste("console.log('usable')");
  await expect(app.lines).toHaveText(['usable']);
});

test('a response that never ends leaves the page usable, and then gets a clear message', async ({ app, page }) => {
  await page.clock.install();
  const code = printing(endpoint('endless').url);
  await app.open(code);
  await expect(page.getByText('in flight')).toBeVisible();
  await app.paste(`${code}\nconsole.log('usable');`);
  await expect(app.lines).toHaveText(['usable']);
  await page.clock.fastForward(31_000);
  await expect(page.getByText('did not end in time')).toBeVisible();
});

test('a server that is left listening can be sent a request', async ({ app, page }) => {
  await app.open(`require('http').createServer((request, response) => {
  console.log(request.method, request.url);
  response.end('hello, visitor');
}).listen(3000);`);
  await expect(page.getByText(/waiting in poll, kept alive by: server on port 3000/)).toBeVisible();
  await page.getByLabel('Path').fill('/hi');
  await app.button('Send a request').click();
  await expect(app.lines).toHaveText(['GET /hi']);
  await expect(page.locator('.card pre')).toHaveText(/200 OK[^]*hello, visitor/);
});

/** A server of the visitor's own, on another loopback port. It lists the requests that reach it. */
async function localServer() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    response.setHeader('access-control-allow-origin', '*');
    if (request.url === '/moved') response.writeHead(302, { location: '/end' });
    response.end(request.url === '/agent' ? request.headers['user-agent'] : 'mine');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { base: `http://127.0.0.1:${server.address().port}`, requests };
}

test("the visitor's own server is called after Send, which keeps the focus", async ({ app, page }) => {
  const { base, requests } = await localServer();
  await app.open(printing(base));
  await expect(page.getByText('not sent')).toBeVisible();
  expect(requests).toEqual([]);
  await app.button('Send').click();
  await expect(app.lines).toHaveText(['mine']);
  await expect(app.button('Send again')).toBeFocused();
  expect(requests).toEqual(['GET /']);
});

test('a stored link to an unused port is refused as it was, and offers the real one', async ({ app, page }) => {
  const fixture = new URL('../../web/state/tests/fixtures/v1-refused-port.link', import.meta.url);
  await page.goto(`./#${readFileSync(fixture, 'utf8').trim()}`);
  await expect(app.lines).toHaveText(['ECONNREFUSED']);
  await app.button('Use my own server').click();
  await expect(page.getByText('not sent')).toBeVisible();
});

test('a redirect is followed, fails the request or is refused, as the program asks', async ({ app, page }) => {
  const { base, requests } = await localServer();
  const fetching = (redirect) => `fetch('${base}/moved', { redirect: '${redirect}' })
  .then((r) => console.log(r.status, r.redirected, r.url), (error) => console.log(error.cause.message));`;
  await app.open(fetching('error'));
  await app.button('Send').click();
  await expect(app.lines).toHaveText(['unexpected redirect']);
  await app.paste(fetching('manual'));
  await expect(page.getByText(/reading the redirect from/).first()).toBeVisible();
  await expect(page.getByText(/A browser hides its status and headers/)).toBeVisible();
  expect(requests).toEqual(['GET /moved']);
  await app.paste(fetching('follow'));
  await app.button('Send').click();
  await expect(app.lines).toHaveText([`200 true ${base}/end`]);
});

test('what the browser will not send is named, and is not blamed on CORS', async ({ app, page }) => {
  const { base, requests } = await localServer();
  await app.open(`require('http').request('${base}', { headers: { 'content-length': 1 } }).on('error', () => {}).end('x');
fetch('${base}/agent', { headers: { 'User-Agent': 'mine' } }).then((response) => console.log(response.status));`);
  await expect(page.getByText(/the request goes without them: User-Agent/)).toBeVisible();
  await expect(page.getByText('not sent')).toHaveCount(2);
  await app.button('Send').click();
  await expect(app.lines).toHaveText(['200']);
  await expect(page.getByText(/cannot send a GET or HEAD request with a body/)).toBeVisible();
  await expect(page.getByText(/CORS/)).toHaveCount(0);
  expect(requests).toEqual(['GET /agent']);
});

test('raising the response size limit gets the whole answer', async ({ app, page }) => {
  await app.open(`fetch('${endpoint('oversized?megabytes=5').url}')
  .then((response) => response.arrayBuffer()).then((body) => console.log(body.byteLength));`);
  await page.getByRole('button', { name: /^Raise the limit/ }).click();
  await expect(app.lines).toHaveText([String(5 << 20)]);
});

test('the request form works beside an interval, keeps its fields, and goes with its program', async ({
  app,
  page,
}) => {
  await app.open(`setInterval(() => {}, 600_000).unref();
require('http').createServer((request, response) => {
  console.log(request.method, request.url, request.headers['content-type']);
  request.pipe(response);
}).listen(3000);`);
  await page.getByLabel('Method').selectOption('POST');
  await page.getByLabel('Path').fill('/notes');
  await page.getByLabel('Content-Type').fill('application/json');
  await page.getByLabel('Body').fill('{"a":1}');
  const line = 'POST /notes application/json';
  await app.button('Send a request').click();
  await expect(app.lines).toHaveText([line]);
  await expect(page.locator('.card pre')).toHaveText(/chunked\s+{"a":1}$/);
  await expect(app.button('Send a request')).toBeFocused();
  await app.button('Send a request').click();
  await expect(app.lines).toHaveText([line, line]);

  await app.paste("console.log('no server')");
  await expect(app.lines).toHaveText(['no server']);
  await expect(app.button('Forget these requests')).toHaveCount(0);
});
