// `destroySoon` waits for what was written, whether or not the socket has been ended or has connected.
const net = require('node:net');
const server = net.createServer({ allowHalfOpen: true }, (socket) => socket.resume().on('error', () => {}).unref());
const moments = {
  connecting: (socket, act) => act(),
  open: (socket, act) => socket.on('connect', act),
  ending: (socket, act) => socket.on('connect', () => act(socket.end('a'))),
  finished: (socket, act) => socket.end().on('finish', () => setImmediate(act)),
  destroyed: (socket, act) => socket.on('connect', () => act(socket.destroy())),
};
server.listen(0, '127.0.0.1', async () => {
  for (const [name, prepare] of Object.entries(moments)) {
    const socket = net.connect(server.address().port, '127.0.0.1');
    const seen = [];
    const note = (what) => seen.push(`${what} ${socket.readyState} ${socket.writableEnded} ${socket.destroyed}`);
    prepare(socket, () => {
      socket.on('finish', () => note('earlier listener'));
      socket.destroySoon();
      note('called');
      socket.on('finish', () => note('later listener'));
    });
    await new Promise((resolve) => socket.on('close', resolve));
    console.log(name, seen);
  }
  process.exit();
});
