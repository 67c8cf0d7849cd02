setTimeout(() => console.log('timer'));
Promise.resolve()
  .then(() => console.log('then'));
console.log('script');
