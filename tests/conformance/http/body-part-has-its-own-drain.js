// A body that comes with its head is pushed after the handler, and the drain after it runs before the message ends.
const http = require('node:http');
const server = http.createServer((req, res) => {
  console.log('handler', req.complete, req.headers['content-length'], req.headers['transfer-encoding']);
  process.nextTick(() => console.log('tick', req.complete));
  Promise.resolve().then(() => console.log('promise', req.complete));
  setImmediate(() => console.log('immediate', req.complete));
  req.on('data', (chunk) => {
    console.log('data', String(chunk), req.complete);
    Promise.resolve().then(() => console.log('promise after data'));
  });
  req.on('end', () => {
    console.log('end');
    res.end('done', () => console.log('end callback'));
    console.log('ended', res.writableEnded, res.headersSent);
  });
  req.on('close', () => console.log('req close'));
  res.on('finish', () => console.log('finish')).on('close', () => console.log('res close'));
});
const post = (parts) =>
  new Promise((resolve) => {
    const options = { host: '127.0.0.1', port: server.address().port, method: 'POST' };
    const request = http.request(options, async (res) => {
      for await (const chunk of res) console.log('client got', String(chunk));
      console.log('client done');
      setTimeout(resolve, 20);
    });
    request.on('close', () => console.log('request close'));
    for (const part of parts.slice(0, -1)) request.write(part, () => console.log('written', part));
    request.end(parts.at(-1), () => console.log('request sent'));
  });
server.listen(0, '127.0.0.1', async () => {
  await post(['whole']);
  await post(['one', 'two', 'three']);
  server.close();
});
