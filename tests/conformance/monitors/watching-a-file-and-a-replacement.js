// Like events in a row are merged, writing a file anew renames nothing, and a watcher on a file loses it when it is replaced.
const fs = require('node:fs');
const settle = () => new Promise((resolve) => setTimeout(resolve, 30));
fs.mkdirSync('data');
fs.writeFileSync('data/a.txt', 'one');
async function watching(path, act) {
  const events = [];
  const watcher = fs.watch(path, (type, name) => events.push(`${type} ${name}`));
  act();
  await settle();
  watcher.close();
  console.log(path, events);
}
(async () => {
  await watching('data', () => ['two', 'three'].forEach((text) => fs.writeFileSync('data/a.txt', text)));
  await watching('data', () => fs.writeFileSync('data/new.txt', 'x'));
  await watching('data', () => fs.renameSync('data/new.txt', 'data/a.txt'));
  await watching('data', () => [fs.mkdirSync('data/inner'), fs.writeFileSync('data/inner/deep.txt', 'x')]);
  await watching('data/a.txt', () => [fs.appendFileSync('data/a.txt', '!'), fs.chmodSync('data/a.txt', 0o600)]);
  await watching('data/a.txt', () => fs.renameSync('data/inner/deep.txt', 'data/a.txt'));
  await watching('missing', () => {}).catch((error) => console.log(error.message, error.filename));
  const controller = new AbortController();
  setImmediate(() => fs.unlinkSync('data/a.txt'));
  try {
    for await (const event of fs.promises.watch('data', { signal: controller.signal })) controller.abort(console.log(event));
  } catch (error) {
    console.log(error.name);
  }
  fs.watch('data', { persistent: false });
})();
