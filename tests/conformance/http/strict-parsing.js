// From Node 20, bare line feeds, spaces in names and two kinds of framing are faults too.
const http = require('http');
const net = require('net');

const POST = 'POST / HTTP/1.1\r\nHost: a\r\n';
const CHUNKED = `${POST}Transfer-Encoding: chunked\r\n\r\n`;
const OK = 'HTTP/1.1 200 OK\r\n';
const requests = [
  'GET / HTTP/1.1\nHost: a\n\n',
  'GET /ü HTTP/1.1\r\n\r\n',
  POST + 'My Name: 1\r\n\r\n',
  POST + 'A: 1\nB: 2\r\n\r\n',
  POST + 'Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n',
  POST + 'Transfer-Encoding: chunked\r\nContent-Length: 1\r\n\r\n',
  CHUNKED + '1\r\nabc\r\n',
];
const responses = ['HTTP/1.1 OK\r\n\r\n', 'HTTP/1.1 200 OK\n\nhi', OK + 'A: 1\n\nhi'];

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
