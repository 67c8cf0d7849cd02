// `at async` frames name each function that awaits the failing one, through methods, combinators and `then`.
const frames = (error) => console.log(error.stack.split('\n').filter((line) => /async.*(\.js|index)/.test(line) && !line.includes('node:')).map((line) => line.replace(/\(?\/.*\//, '')));
async function fail() {
  await null;
  throw new Error('deep');
}
class Service {
  async load() {
    await Promise.all([null, fail()]);
  }
}
async function chained() {
  await fail().then(() => {});
}
async function returned() {
  return fail();
}
(async function main() {
  for (const start of [() => new Service().load(), chained, returned]) {
    try {
      await start();
    } catch (error) {
      frames(error);
    }
  }
})();
