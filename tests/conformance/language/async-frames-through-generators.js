// `at async` frames go on from an async generator to the `for await` or the `await` that asked it for a value.
const show = (error) => console.log(error.stack.match(/async .*/g)?.map((frame) => frame.replace(/\/.*\.js/, '')));
async function fail() { await null; throw new Error('failed'); }
async function* rows() { await null; yield 1; await null; throw new Error('later'); }
async function* pages() { yield await fail(); }
async function* atOnce() { yield 1; throw new Error('at once'); }
async function* doubled() { for await (const row of rows()) yield row * 2; }
function* plain() { yield 1; throw new Error('plain'); }
const byHand = { [Symbol.asyncIterator]: () => ({ async next() { await fail(); } }) };

async function loop(source) {
  for await (const item of source) await item;
}
async function askOnce() {
  await pages().next();
}
async function outer(run) {
  await run();
}
(async () => {
  for (const source of [rows(), pages(), atOnce(), doubled(), plain(), byHand]) {
    await outer(() => loop(source)).catch(show);
  }
  await outer(askOnce).catch(show);
})();
