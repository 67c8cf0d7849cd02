// A response's body can be piped or teed, and a stream can be the body of a Response or of a request.
const http = require('node:http');
const { Readable } = require('node:stream');
const bytesOf = (...texts) => new ReadableStream({
  start(controller) {
    for (const text of texts) controller.enqueue(new TextEncoder().encode(text));
    controller.close();
  },
});
const server = http.createServer(async (request, response) => {
  let body = '';
  for await (const chunk of request) body += chunk;
  response.end(`${request.headers['transfer-encoding']} [${body}]`);
}).listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}`;
  const post = (body, duplex = 'half') => fetch(url, { method: 'POST', body, duplex, headers: { connection: 'close' } });
  let response = await post(bytesOf('up', 'load'));
  console.log(response.body instanceof ReadableStream);
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) console.log(text, response.bodyUsed);
  await response.text().catch((error) => console.log(error.name));

  response = await post(Readable.from([Buffer.from('from Node')]));
  const [left, right] = response.body.tee();
  console.log(await new Response(left).text(), String(await Readable.fromWeb(right).toArray()));

  const reader = (await post((await post('relayed')).body)).body.getReader();
  reader.closed.then(() => console.log('closed'));
  while (!(await reader.read()).done);
  await fetch(url, { method: 'POST', body: bytesOf('x') }).catch((error) => console.log(error.message));
  server.close();

  const stream = bytesOf('{"a":', '1}');
  const made = new Response(stream);
  console.log(made.body === stream, made.bodyUsed, await made.clone().text(), await made.json(), made.bodyUsed);
  const strings = new ReadableStream({ start: (controller) => controller.enqueue('text') });
  await new Response(strings).text().catch((error) => console.log(error.message));
});
