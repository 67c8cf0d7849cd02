// A port learns that its peer has closed without running any JavaScript, so an abandoned drain is not made up there.
process.on('uncaughtException', (error) => {
  console.log('handled', error.message);
  queueMicrotask(() => console.log('microtask of the handler'));
});
new MessageChannel().port1.close(() => {
  const { port1, port2 } = new MessageChannel();
  port1.once('message', () => console.log('message'));
  port2.postMessage(0);
  throw new Error('from close');
});
