// When the last timer of a list throws, its ticks run before the next list: only a timer of the same list beats them.
process.on('uncaughtException', (error) => console.log('handled', error.message));
setTimeout(() => {
  process.nextTick(() => console.log('tick of the thrower'));
  throw new Error('first list');
}, 1);
setTimeout(() => console.log('second list'), 20);
const end = Date.now() + 30;
while (Date.now() < end);
