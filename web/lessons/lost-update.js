const sleep = (ms) =>
  new Promise((done) => setTimeout(done, ms));
let balance = 100;

async function deposit(amount) {
  const old = balance;
  console.log(amount, 'reads', old);
  await sleep(10); // hexloop: io
  balance = old + amount;
  console.log(amount, 'writes', balance);
}

deposit(10);
deposit(20);
