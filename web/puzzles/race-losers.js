const { log } = console;
const run = (name, ms) => new Promise((done) => {
  setTimeout(() => {
    log(name, 'finishes');
    done(name);
  }, ms);
});

const both = [run('slow', 400), run('fast', 100)];
Promise.all(both).then(([a]) => log(a, 'is [0]'));
Promise.race(both).then((a) => log(a, 'wins'));
