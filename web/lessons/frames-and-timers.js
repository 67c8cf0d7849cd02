const { log } = console;

setTimeout(() => log('timer'), 0);
requestAnimationFrame(() => {
  log('frame: first');
  setTimeout(() => log('timer from frame'), 0);
});
requestAnimationFrame(() => log('frame: second'));
