const { log } = console;

setImmediate(() => {
  log('first');
  setImmediate(() => log('inner'));
  setTimeout(() => log('timer'));
  // Make sure that the timer is due.
  const end = Date.now() + 5;
  while (Date.now() < end);
});
setImmediate(() => log('second'));
