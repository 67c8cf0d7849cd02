const { log } = console;
process.on('unhandledRejection', (name) => {
  log('unhandled', name);
});

const a = Promise.reject('a');
const b = Promise.reject('b');

setImmediate(() => a.catch(() => log('caught a')));
queueMicrotask(() => b.catch(() => log('caught b')));
process.on('rejectionHandled', () => log('late'));
