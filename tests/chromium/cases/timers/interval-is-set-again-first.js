// An interval is set again before its callback runs, and a delay of 0 stays 0.
let ticks = 0;
const id = setInterval(() => {
  const tick = ++ticks;
  console.log('tick', tick);
  setTimeout(() => console.log('timer', tick));
  if (tick === 4) clearInterval(id);
}, 0);
