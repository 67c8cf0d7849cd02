// A timer that clears itself deletes its list, so if it then throws, the next list runs before its ticks.
process.on('uncaughtException', (error) => console.log('handled', error.message));
const interval = setInterval(() => {
  clearInterval(interval);
  process.nextTick(() => console.log('tick of the thrower'));
  throw new Error('first list');
}, 1);
setTimeout(() => console.log('second list'), 20);
const end = Date.now() + 30;
while (Date.now() < end);
