setTimeout(() => console.log('timer, at last'));

let left = 1000;
function again() {
  if (--left > 0) process.nextTick(again);
  else console.log('ticks done');
}
process.nextTick(again);
console.log('script done');
