const start = Date.now();

function report(name) {
  const seconds = (Date.now() - start) / 1000;
  console.log(name, 'at', Math.round(seconds), 's');
}

setTimeout(() => report('first'), 1000);
setTimeout(() => report('second'), 1000);
