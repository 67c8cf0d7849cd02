const { log } = console;
let total = 0;

async function add(amount) {
  total += await amount;
  log('added', amount, 'to get', total);
}

add(5).then(() => log('in the end', total));
add(2);
total = 100;
log('set to', total);
