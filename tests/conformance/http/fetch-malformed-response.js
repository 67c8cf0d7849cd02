// `fetch` gives a parse error as the cause of its failure.
const server = require('net').createServer((socket) => {
  socket.on('error', () => {}).once('data', () => socket.end('HTTP/1.1 200 OK\r\nContent-Length: ten\r\n\r\n'));
});
fetch(`http://127.0.0.1:${server.listen(0).address().port}/`).catch(({ message, cause }) => {
  console.log(message, cause.name, cause.message);
  server.close();
});
