// Each trip through the pool takes one iteration, so a busy chain of immediates counts the trips of a call.
const fs = require('node:fs');

fs.writeFileSync('small.txt', 'hello');
fs.writeFileSync('empty.txt', '');
fs.writeFileSync('large.txt', 'x'.repeat(1200000));
const calls = [
  ['readFile', 'small.txt'],
  ['readFile', 'empty.txt'],
  ['readFile', 'large.txt'],
  ['readFile', 'missing.txt'],
  ['readFile', '.'],
  ['writeFile', 'out.txt', 'text'],
  ['writeFile', 'out.txt', ''],
  ['writeFile', 'out.txt', 'text', { flush: true }],
  ['appendFile', 'out.txt', 'more'],
  ['truncate', 'out.txt', 2],
  ['copyFile', 'out.txt', 'copy.txt'],
  ['mkdir', 'a/b/c', { recursive: true }],
  ['readdir', 'a', { recursive: true }],
  ['cp', 'small.txt', 'a/small.txt', { force: false }],
  ['rm', 'copy.txt', { force: true }],
  ['rm', 'a', { recursive: true, force: true }],
];

function countIterations(label, start) {
  return new Promise((resolve) => {
    let done = false;
    let iterations = 0;
    const spin = () => {
      if (done) return resolve(console.log(label, iterations));
      iterations++;
      for (const until = Date.now() + 25; Date.now() < until; );
      setImmediate(spin);
    };
    setImmediate(() => {
      start(() => (done = true));
      spin();
    });
  });
}

(async () => {
  for (const [name, ...args] of calls) {
    const label = `${name} ${args[0]}`;
    await countIterations(`${label} with a callback:`, (done) => fs[name](...args, done));
    await countIterations(`${label} as a promise:`, (done) => fs.promises[name](...args).then(done, done));
  }
})();
