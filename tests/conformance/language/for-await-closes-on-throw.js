// A throw from the body of for await waits for the iterator to close, and wins over an error from closing it.
let ruler = Promise.resolve();
for (let hop = 1; hop <= 16; hop++) ruler = ruler.then(() => console.log('hop', hop));

async function* source(name) {
  try {
    yield 1;
  } finally {
    await null;
    console.log(name, 'closed');
    throw new Error('from closing');
  }
}
(async () => {
  try {
    outer: for await (const a of source('outer')) for await (const b of source('inner')) if (a !== b) continue outer; else throw undefined;
  } catch (error) {
    console.log('caught', error);
  }
  for await (const item of [1]) throw new Error(`item ${item}`);
})().catch((error) => console.log(error.message));
