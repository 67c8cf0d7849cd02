// Up to Node 24 the check phase begins by making up an abandoned drain. On Node 26 its first immediate runs before that.
process.on('uncaughtException', (error) => console.log('handled', error.message));
process.once('beforeExit', () => {
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('first immediate'));
  setImmediate(() => console.log('second immediate'));
  throw new Error('from beforeExit');
});
