const order = new Promise((resolve) => {
  console.log('ordered');
  resolve();
  console.log('paid');
});
order.then(() => console.log('delivered'));
console.log('waiting');
