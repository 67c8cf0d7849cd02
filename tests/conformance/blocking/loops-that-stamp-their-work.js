// Loops that read the clock for their work, and do not wait for it, take no time to speak of.
const fill = () => Array.from({ length: 400 }, (_, i) => i);
setTimeout(() => console.log('slow'), 200);
let queue = fill();
function step() {
  const job = { id: queue.pop(), at: Date.now() };
  return job.id !== undefined;
}
while (step());
queue = fill();
const take = () => (queue.length ? { id: queue.pop(), at: performance.now() } : null);
for (let job; (job = take()) !== null; );
queue = fill();
for (;;) {
  const job = take();
  if (!job) break;
}
queue = fill();
while (take().id > 0);
let ticks = 0;
const realNow = Date.now;
Date.now = () => (realNow(), ticks++);
while (Date.now() < 500);
setTimeout(() => console.log('fast', ticks), 1);
