// fetch against the program's own server: bodies, redirects, compression, streaming, aborts and failures.
const http = require('node:http');
const zlib = require('node:zlib');
const routes = {
  '/echo': async (req, res) => {
    let body = '';
    for await (const chunk of req) body += chunk;
    const { 'content-type': type, 'content-length': length, 'x-id': id } = req.headers;
    res.end(JSON.stringify({ method: req.method, body, type, length, id }));
  },
  '/moved': (req, res) => res.writeHead(302, { location: '/echo' }).end(),
  '/kept': (req, res) => res.writeHead(307, { location: '/echo' }).end(),
  '/zipped': (req, res) => res.writeHead(200, { 'content-encoding': 'gzip' }).end(zlib.gzipSync('unzipped')),
  '/parts': (req, res) => res.write('one', () => setTimeout(() => res.end('two'), 60)),
  '/cut': (req, res) => res.write('one', () => setTimeout(() => res.destroy(), 60)),
  '/dropped': (req) => req.socket.destroy(),
  '/silent': () => {},
};
const server = http.createServer((req, res) => (routes[req.url] ?? (() => res.writeHead(404).end()))(req, res));
const report = (error) => console.log(error.name, error.message, '|', error.cause?.code);
server.listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  const post = { method: 'post', body: 'héllo', headers: { 'X-Id': 7 } };
  for (const path of ['/echo', '/moved', '/kept']) {
    const response = await fetch(base + path, post);
    console.log(response.redirected, response.url.slice(base.length), await response.json(), response.bodyUsed);
  }
  console.log(await (await fetch(`${base}/echo`, { method: 'PUT', body: new URLSearchParams({ a: 'b c' }) })).text());
  console.log((await fetch(`${base}/moved`, { redirect: 'manual' })).headers.get('Location'));
  const missing = await fetch(`${base}/missing`);
  console.log(
    missing.ok,
    missing.status,
    missing.statusText,
    [...missing.headers.keys()],
    await missing.clone().text(),
  );
  await missing.text();
  await missing.text().catch(report);
  console.log(await (await fetch(`${base}/zipped`)).text());
  for await (const chunk of (await fetch(`${base}/parts`)).body) console.log(chunk);
  await (await fetch(`${base}/cut`)).text().catch(report);
  await fetch(`${base}/dropped`).catch(report);
  await fetch(`${base}/silent`, { signal: AbortSignal.timeout(50) }).catch(report);
  const controller = new AbortController();
  const unfinished = await fetch(`${base}/parts`, { signal: controller.signal });
  setTimeout(() => controller.abort(), 5);
  await unfinished.text().catch(report);
  await fetch(base, { body: 'x' }).catch(report);
  await fetch('/relative').catch(report);
  await new Promise((resolve) => setTimeout(resolve, 100));
  server.close();
  server.closeAllConnections();
  await new Promise((resolve) => setTimeout(resolve, 50));
  await fetch(base).catch(report);
});
