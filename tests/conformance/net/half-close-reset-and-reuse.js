// Half-closing, writing to a closed peer, resets, idle timeouts, a taken port and connecting a socket again.
const net = require('node:net');
const { once } = require('node:events');
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function scenario(title, options, serve, drive) {
  console.log(title);
  const watch = (name, socket) => {
    for (const event of ['data', 'end', 'finish', 'timeout', 'error', 'close']) {
      socket.on(event, (value) => console.log(' ', name, event, String(value?.code ?? value ?? ''), socket.readyState));
    }
    return socket;
  };
  const server = net.createServer(options, (socket) => serve(watch('server', socket)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await drive(watch('client', net.connect({ port, host: '127.0.0.1', ...options })), port);
  await pause(90);
  server.close();
}
(async () => {
  const answerLater = (socket) => socket.on('end', () => setTimeout(() => socket.end('late'), 20));
  await scenario('half-open', { allowHalfOpen: true }, answerLater, (client) => client.end('hi'));
  await scenario(
    'answer and end',
    {},
    (socket) => socket.on('data', () => socket.end('bye')),
    (client) => client.write('hi'),
  );
  await scenario(
    'reset',
    {},
    (socket) => socket.on('data', () => socket.resetAndDestroy()),
    (client) => client.write('hi'),
  );
  await scenario(
    'idle',
    {},
    (socket) => socket.setTimeout(30, () => socket.destroy()),
    () => {},
  );
  await scenario(
    'closed peer',
    { allowHalfOpen: true },
    (socket) => socket.destroy(),
    async (client) => {
      for (const word of ['first', 'second']) {
        await pause(30);
        client.write(word, (error) => console.log('  wrote', word, error?.message));
      }
    },
  );
  await scenario(
    'again',
    {},
    (socket) => socket.end('hello'),
    async (client, port) => {
      await once(client, 'close');
      await pause(20);
      client.connect(port, '127.0.0.1');
      const rival = net.createServer().listen(port, '127.0.0.1');
      const [error] = await once(rival, 'error');
      console.log(' ', error.message.replace(port, 'PORT'), Object.keys(error));
      rival.close((problem) => console.log(' ', problem.code));
    },
  );
})();
