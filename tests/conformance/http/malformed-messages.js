// A malformed message gives the code, the reason and the place of its first fault.
const http = require('http');
const net = require('net');

const POST = 'POST / HTTP/1.1\r\nHost: a\r\n';
const CHUNKED = `${POST}Transfer-Encoding: chunked\r\n\r\n`;
const OK = 'HTTP/1.1 200 OK\r\n';
const requests = [
  'PUSH it',
  'FETCH it',
  'GET /a b HTTP/1.1\r\n\r\n',
  'GET / HTTP/1.4\r\n\r\n',
  POST + 'word\r\n\r\n',
  POST + 'A: 1\rB: 2\r\n\r\n',
  POST + 'A: \x02\r\n\r\n',
  POST + 'Content-Length: 1\r\nContent-Length: 1\r\n\r\nx',
  POST + 'Content-Length: 2px\r\n\r\n',
  POST + 'Content-Length: 1\r\n\r\nabc',
  POST + 'Content-Length: 9\r\n\r\nabc',
  POST + 'Connection: close\r\n\r\nabc',
  POST + 'A: ' + 'a'.repeat(16370) + '\r\n\r\n',
  POST + 'A: ' + 'a'.repeat(16376) + '\r\n\r\n',
  '\r\n' + CHUNKED + '2;a=b\r\nhi\r\n0\r\nA: 1\r\n\r\n',
  CHUNKED + '2z\r\n',
  CHUNKED + '0\r\nword\r\n\r\n',
];
const responses = [
  'welcome',
  'HTTP/2 200 OK\r\n\r\n',
  OK + 'Content-Length: 2\r\n\r\nhello',
  OK + 'Connection: close\r\nContent-Length: 2\r\n\r\nhello',
  OK + 'Content-Length: 1\r\n\r\na' + OK + '\r\n',
  OK + 'Transfer-Encoding: chunked, gzip\r\n\r\nabc',
  OK + 'Transfer-Encoding: chunked\r\n\r\nz',
];

const describe = (error) => [error.code, error.message, error.bytesParsed, error.rawPacket?.length, Object.keys(error)];
const closed = (emitter) => new Promise((resolve) => emitter.on('error', () => {}).on('close', resolve));

async function sendRequest(text) {
  const server = http.createServer((request) => {
    console.log('request');
    request.on('data', (part) => console.log(`body ${part}`));
  });
  server.on('clientError', (error, socket) => {
    console.log(describe(error).join(' | '));
    socket.destroy();
  });
  await closed(net.connect(server.listen(0).address().port, '127.0.0.1').resume().end(text));
  server.close();
}

async function sendResponse(text) {
  const server = net.createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(text)));
  const request = http.get({ host: '127.0.0.1', port: server.listen(0).address().port }, (response) => {
    console.log('response');
    response.on('data', (part) => console.log(`body ${part}`));
  });
  await closed(request.on('error', (error) => console.log(describe(error).join(' | '))));
  server.close();
}

(async () => {
  for (const text of [...requests, ...responses]) {
    console.log(JSON.stringify(text.slice(0, 90)));
    await (requests.includes(text) ? sendRequest(text) : sendResponse(text));
  }
})();
