// A server cannot finish a huge response until the client reads it.
const http = require('node:http');
let reading = false;
const sent = () => process.on('exit', console.log.bind(null, 'sent while reading:', reading));
const server = http.createServer((req, res) => res.end(Buffer.alloc(12e6), sent));
server.listen(0, '127.0.0.1', async () => {
  const response = await fetch(`http://127.0.0.1:${server.address().port}`);
  await new Promise((resolve) => setTimeout(resolve, 200));
  reading = true;
  let length = 0;
  for await (const chunk of response.body) length += chunk.length;
  console.log(length);
  server.close();
});
