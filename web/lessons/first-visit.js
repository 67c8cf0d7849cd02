let count = 0;

async function add() {
  await null;
  count += 1;
}

setTimeout(() => console.log('timer', count), 0);
add().then(() => console.log('added', count));
console.log('script', count);
