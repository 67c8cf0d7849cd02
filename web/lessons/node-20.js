process.on('exit', () => console.log('exit'));

setImmediate(() => {
  console.log('last real work');
  setTimeout(() => console.log('extra')).unref();

  const end = Date.now() + 5;
  while (Date.now() < end);
});
