async function wash() {
  console.log('soap');
  await null;
  console.log('rinse');
}

console.log('start');
wash();
console.log('leave');
