const { setTimeout: sleep } =
  require('node:timers/promises');
const jobs = [['a', 500], ['b', 100], ['c', 200]];

async function worker() {
  while (jobs.length > 0) {
    const [name, ms] = jobs.shift();
    console.log('start', name);
    await sleep(ms);
    console.log('end', name);
  }
}

Promise.all([worker(), worker()])
  .then(() => console.log('all done'));
