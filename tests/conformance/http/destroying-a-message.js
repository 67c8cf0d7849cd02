// The events and ticks that follow `destroy` on a request or a response, read to its end or not.
const http = require('node:http');

function watch(message, listens) {
  const events = [];
  let ticks = 0;
  const count = () => ++ticks < 8 && process.nextTick(count);
  for (const name of ['aborted', 'close', ...(listens ? ['error'] : [])]) {
    message.on(name, (error) => events.push(`${name}${error ? ` ${error.message}` : ''} @${ticks}`));
  }
  process.nextTick(count);
  return events;
}

const server = http.createServer((req, res) => (req.url === '/whole' ? res.end('a') : res.write('a')));
server.listen(0, '127.0.0.1', async () => {
  const options = { host: '127.0.0.1', port: server.address().port, agent: false };
  for (const moment of ['unread', 'at its end', 'socket gone']) {
    for (const error of [undefined, new Error('mine')]) {
      for (const listens of [true, false]) {
        const request = http.get({ ...options, path: moment === 'at its end' ? '/whole' : '/part' });
        const events = await new Promise((resolve) => {
          request.on('error', () => {}).on('response', (response) => {
            const destroy = () => {
              if (moment === 'socket gone') response.socket.destroy();
              resolve(watch(response, listens));
              response.destroy(error);
            };
            if (moment === 'at its end') response.resume().on('end', destroy);
            else setImmediate(destroy);
          });
        });
        await new Promise((resolve) => request.on('close', resolve));
        console.log(moment, Boolean(error), listens, events);
      }
    }
  }
  server.close();
});
