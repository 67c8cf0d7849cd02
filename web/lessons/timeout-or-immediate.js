const order = [];

setTimeout(() => order.push('timeout'), 0);
setImmediate(() => order.push('immediate'));

process.on('exit', () => {
  for (const name of order) console.log(name);
});
