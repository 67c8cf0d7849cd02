const start = Date.now();

function report(name) {
  const seconds = (Date.now() - start) / 1000;
  console.log(name, seconds.toFixed(1), 's');
}

setTimeout(() => report('first'), 1000);
setTimeout(() => report('second'), 1000);
