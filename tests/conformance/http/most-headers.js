// `maxHeadersCount` limits the headers that a client's response shows.
const http = require('http');

const server = http.createServer((_, response) => response.writeHead(200, { A: 1, B: 2, C: 3 }).end());
const request = http.get({ host: '127.0.0.1', port: server.listen(0).address().port, agent: false });
request.maxHeadersCount = 2;
request.on('response', (response) => console.log(response.resume().headers));
request.on('error', (error) => console.log(error.code)).on('close', () => server.close());
