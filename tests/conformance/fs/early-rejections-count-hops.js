// A promise call that needs no trip settles after as many microtasks as Node has async functions around it.
const fs = require('node:fs/promises');

async function countHops(label, call) {
  await new Promise(setImmediate);
  let hops = 0;
  const count = () => ++hops < 20 && queueMicrotask(count);
  queueMicrotask(count);
  const report = (outcome) => console.log(label, hops, outcome.code ?? outcome);
  await call().then(report, report);
}

(async () => {
  await countHops('stat', () => fs.stat(1.5));
  await countHops('readFile', () => fs.readFile({}));
  await countHops('aborted readFile', () => fs.readFile('any', { signal: AbortSignal.abort() }));
  await countHops('writeFile data', () => fs.writeFile('any', 1));
  await countHops('writeFile path', () => fs.writeFile({}, 'text'));
  await countHops('appendFile data', () => fs.appendFile('any', 1));
  await countHops('mkdir', () => fs.mkdir());
  await countHops('rm', () => fs.rm());
  const handle = await fs.open('any', 'w+');
  await countHops('empty read', () => handle.read(Buffer.alloc(1), 0, 0, 0));
  await countHops('empty write', () => handle.write(Buffer.alloc(0)));
  await handle.close();
  await countHops('closed handle', () => handle.stat());
})();
