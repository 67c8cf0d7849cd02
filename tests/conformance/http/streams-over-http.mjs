// Streams over HTTP: a gzipped file, an echo, backpressure, and events that stop when the reader cancels.
import { createServer, get, request, IncomingMessage } from 'node:http';
import { createGzip, createGunzip } from 'node:zlib';
import fs from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { Readable } from 'node:stream';
import { text, json } from 'node:stream/consumers';
import { once } from 'node:events';
const server = createServer(async (req, res) => {
  if (req.url == '/file')
    return pipeline(fs.createReadStream(new URL(import.meta.url)), createGzip(), res).then(() => console.log('piped'));
  if (req.url == '/echo') return req.pipe(res);
  if (req.url == '/big') {
    let i = 0;
    const pump = () => {
      while (i < 200) {
        i++;
        if (!res.write('x'.repeat(20000))) return res.once('drain', pump);
      }
      res.end();
    };
    return pump();
  }
  if (req.url == '/sse') {
    let n = 0;
    const beat = setInterval(() => res.write(`data: ${n++}\n\n`), 30);
    req.on('close', () => {
      clearInterval(beat);
      console.log('gone');
    });
    return;
  }
  res.end(JSON.stringify(await json(req)));
}).listen(0);
await once(server, 'listening');
const base = 'http://localhost:' + server.address().port;
let [reply] = await once(get(base + '/file'), 'response');
console.log((await text(reply.pipe(createGunzip()))).slice(0, 20), reply instanceof IncomingMessage);
const echo = request(base + '/echo', { method: 'POST' });
Readable.from(['a', 'b', 'c']).pipe(echo);
[reply] = await once(echo, 'response');
console.log(await text(reply));
[reply] = await once(get(base + '/big'), 'response');
console.log((await text(reply)).length);
console.log((await (await fetch(base + '/big')).arrayBuffer()).byteLength);
const reader = (await fetch(base + '/sse')).body.getReader();
for (let i = 0; i < 2; i++) console.log(new TextDecoder().decode((await reader.read()).value));
await reader.cancel();
await new Promise((r) => setTimeout(r, 20));
const posted = await fetch(new Request(base, { method: 'POST', body: '{"a":1}' }));
console.log(await posted.json(), await new Response('a', { headers: { 'content-type': 'text/x' } }).blob());
server.close();
server.closeAllConnections();
