const start = Date.now();
const elapsed = () => Date.now() - start;

setTimeout(() => {
  console.log('100 ms timer');
  console.log('over 200 ms:', elapsed() > 200);
}, 100);

setTimeout(() => {
  console.log('slow callback');
  while (elapsed() < 250);
}, 50);
