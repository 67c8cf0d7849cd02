// A function can extend ServerResponse by calling it, and middleware can fix the head early and read it.
const { ServerResponse } = require('http');
const { Writable } = require('stream');
const { constants } = require('zlib');

function Injected(request) {
  ServerResponse.call(this, request);
  this.sendDate = false;
}
require('util').inherits(Injected, ServerResponse);

for (const method of ['GET', 'HEAD']) {
  const response = new Injected({ method, httpVersionMajor: 1, httpVersionMinor: 1, headers: {} });
  let sent = '';
  response.assignSocket(new Writable({ write: (chunk, encoding, done) => ((sent += chunk), done()) }));
  response.setHeader('a', 'b');
  console.log(response instanceof Injected, response._header, response._hasBody);
  response._implicitHeader();
  console.log([response._header], response.headersSent, response._headerSent);
  response.end('body', () => console.log([sent], response._headerSent));
}
console.log(new ServerResponse({ method: 'GET' }).statusCode, constants.BROTLI_OPERATION_FLUSH, constants.ZSTD_e_flush);
