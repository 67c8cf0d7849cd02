const { AsyncLocalStorage, AsyncResource } =
  require('node:async_hooks');
const user = new AsyncLocalStorage();
const show = (name) => () =>
  console.log(name, 'sees', user.getStore());

const waiting = [];
setTimeout(() => {
  for (const job of waiting) job();
}, 50);

user.run('Ann', () => {
  setImmediate(show('immediate'));
  waiting.push(show('plain job'));
  const job = show('bound job');
  waiting.push(AsyncResource.bind(job));
});
