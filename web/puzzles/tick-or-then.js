setImmediate(() => console.log('immediate'));
Promise.resolve()
  .then(() => console.log('then'));
process.nextTick(() => console.log('tick'));
console.log('script');
