// `redirect: 'error'` fails on any redirect status, even with no Location, and `manual` gives the redirect itself.
const http = require('node:http');
const server = http.createServer((req, res) => {
  if (req.url === '/end') res.end('end');
  else res.writeHead(302, req.url === '/moved' ? { location: '/end' } : {}).end();
});
server.listen(0, '127.0.0.1', async () => {
  for (const path of ['/moved', '/nowhere']) {
    for (const redirect of ['follow', 'manual', 'error']) {
      const outcome = await fetch(`http://127.0.0.1:${server.address().port}${path}`, { redirect }).then(
        (response) => [response.status, response.redirected, new URL(response.url).pathname],
        (error) => error.cause.message,
      );
      console.log(path, redirect, outcome);
    }
  }
  process.exit();
});
