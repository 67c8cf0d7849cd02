const { log } = console;

requestAnimationFrame(() => {
  requestAnimationFrame(() => log('inner'));
  Promise.resolve().then(() => log('then'));
  log('first');
});
requestAnimationFrame(() => log('second'));
log('script');
