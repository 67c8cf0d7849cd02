// A signal makes a promise timer settle five microtasks later, and bad options reject instead of throwing.
const timers = require('node:timers/promises');
function countHops(count) {
  let chain = Promise.resolve();
  for (let hop = 1; hop <= count; hop++) chain = chain.then(() => console.log('hop', hop));
}
async function main() {
  await timers.setTimeout(1, 0, null).catch((error) => console.log(error.message));
  await timers.setImmediate(0, { ref: 1 }).catch((error) => console.log(error.message));
  await timers.setTimeout('1', 'a string delay passes').then(console.log, (error) => console.log(error.message));
  await timers.setTimeout(1, 0, { signal: AbortSignal.abort('early') }).catch((error) => console.log(error.cause));

  const thenable = { then: (resolve) => (resolve('fired'), countHops(7)) };
  console.log(await timers.setImmediate(thenable, { signal: new AbortController().signal }));
  await timers.setImmediate();

  const controller = new AbortController();
  const next = timers.setInterval(5000, 0, { signal: controller.signal }).next();
  next.catch((error) => console.log('interval', error.name));
  controller.abort();
  countHops(6);
}
main();
