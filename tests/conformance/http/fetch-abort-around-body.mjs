// What reading a body gives depends on whether the abort came before the call, and on how the body is read.
import http from 'node:http';

const ways = {
  textAfter: (response, abort) => (abort(), response.text()),
  jsonAfter: (response, abort) => (abort(), response.json()),
  textBefore: (response, abort) => [response.text(), abort()][0],
  readerAfter: async (response, abort) => (abort(), (await response.body.getReader().read()).done),
  cancelAfter: (response, abort) => (abort(), response.body.cancel()),
  async twice(response, abort) {
    abort();
    await response.text().catch(() => {});
    return [response.bodyUsed, await response.text().catch((error) => error.name)];
  },
  cloneAfter: async (response, abort) => (abort(), response.clone().text()),
};

const server = http.createServer((req, res) => {
  if (req.url === '/whole') res.end('1');
  else if (req.url === '/empty') res.writeHead(204).end();
  else res.write('1');
});
server.listen(0, '127.0.0.1', async () => {
  for (const path of ['/whole', '/part', '/empty']) {
    for (const [name, way] of Object.entries(ways)) {
      if (path === '/empty' && !name.startsWith('text')) continue;
      const controller = new AbortController();
      const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, { signal: controller.signal });
      const abort = () => controller.abort(new RangeError('my reason'));
      console.log(path, name, await way(response, abort).catch((error) => error.name));
    }
  }
  process.exit();
});
