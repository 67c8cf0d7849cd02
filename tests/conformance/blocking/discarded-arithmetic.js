// A loop whose arithmetic is thrown away blocks like an empty one.
setTimeout(() => console.log('timer'), 20);
setImmediate(() => {
  for (var i = 0; i < 5e8; i++) {
    Math.sqrt(i * 2);
  }
  console.log(i);
  setImmediate(() => console.log('immediate'));
});
