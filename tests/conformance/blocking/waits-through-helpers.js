// A busy wait holds the thread for its whole time, however it reads the clock.
const now = () => Date.now();
function isPast(time) {
  const current = performance.now();
  return current >= time;
}
const waits = {
  helper(ms) { for (const end = now() + ms; now() < end; ); },
  predicate(ms) { for (const end = performance.now() + ms; !isPast(end); ); },
  dates(ms) { const start = new Date(); let date; do date = new Date(); while (date - start < ms); },
  hrtime(ms) { const start = process.hrtime.bigint(); while (Number(process.hrtime.bigint() - start) < ms * 1e6); },
  counting(ms) { let passes = 0; for (const end = Date.now() + ms; Date.now() < end; ) passes++; return passes > 1000; },
};
for (const [name, wait] of Object.entries(waits)) {
  const start = Date.now();
  const result = wait(200);
  console.log(name, Date.now() - start >= 199, result);
}
