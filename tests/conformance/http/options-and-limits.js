// Options are checked, a chunked 304 closes its connection, and a socket counts bytes afresh for each connection.
const { once } = require('events');
const http = require('http');
const net = require('net');

function attempt(run) {
  try {
    console.log(run());
  } catch (error) {
    console.log(error.code, error.message);
  }
}

attempt(() => http.createServer({ headersTimeout: 9, requestTimeout: 3 }));
attempt(() => new http.ServerResponse({ method: 'GET' }).writeHead({ code: 200 }));
attempt(() => new http.Agent().getName({ socketPath: 'app.sock' }));
attempt(() => net.createServer().listen({ port: true }));
process.on('warning', (warning) => console.log(warning.name, warning.message));
new net.Socket().setTimeout(2 ** 32).destroy();

const server = http.createServer((request, response) => {
  console.log(request.headers.tag, request.headers.host.replace(/\d+$/, ''));
  attempt(() => request.socket.setEncoding('utf8') && 'set');
  response.sendDate = false;
  response.writeHead(304, { 'Transfer-Encoding': 'chunked' }).end();
});

(async () => {
  await once(server.listen(0), 'listening');
  const { port } = server.address();
  const url = Object.assign(new URL(`http://127.0.0.1:${port}/`), { headers: { tag: 'on the URL' } });
  const [response] = await once(http.get(url), 'response');
  console.log(response.resume().headers);

  const socket = new net.Socket().resume();
  for (const tag of ['é', 'second']) {
    socket.connect(port, '127.0.0.1').write(`GET / HTTP/1.1\r\nTag: ${tag}\r\n`);
    socket.write('Host: ü\r\n\r\n');
    console.log(socket.bytesWritten, socket.bytesRead);
    await once(socket, 'close');
    console.log(socket.bytesWritten, socket.bytesRead);
  }

  const doomed = new net.Socket();
  process.nextTick(() => doomed.destroy(new Error('no route')));
  const request = http.get({ createConnection: () => doomed });
  request.on('error', (error) => console.log(error.message)).abort();
  server.close();
})();
