const start = Date.now();
const elapsed = () => Date.now() - start;
let beats = 0;

const interval = setInterval(() => {
  const about = Math.round(elapsed() / 100) * 100;
  console.log('beat at about', about, 'ms');
  if (++beats === 3) clearInterval(interval);
}, 200);

setTimeout(() => {
  while (elapsed() < 700);
}, 300);
