// Seeded calls on a few tangled paths give Node's results and error codes. Each line is one round's digest.
const fs = require('node:fs');

const ROUNDS = 12;
const SHOW_CALLS = false;

let state = 7;
const pick = (...choices) => choices[((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % choices.length];
const name = () => pick('a', 'b', 'c');
const relative = () => pick(name(), name(), name(), `${name()}/${name()}`, `./${name()}/${name()}/${name()}`);

const calls = (path) => [
  ['writeFile', path(), pick('', 'one', 'three'), { flag: pick('w', 'a', 'wx', 'r+') }],
  ['readFile', path(), 'utf8'],
  ['truncate', path(), pick(1, 6)],
  ['mkdir', path(), { recursive: pick(true, false) }],
  ['mkdir', path()],
  ['readdir', path()],
  ['rmdir', path()],
  ['unlink', path()],
  ['rename', path(), path()],
  ['copyFile', path(), path()],
  ['link', path(), path()],
  ['symlink', name(), path()],
  ['readlink', path()],
  ['access', path()],
  ['rm', path(), { recursive: true, force: pick(true, false) }],
];

(async () => {
  for (let round = 0; round < ROUNDS; round++) {
    fs.mkdirSync(`round${round}`);
    let digest = 0;
    for (let count = 0; count < 40; count++) {
      const [method, ...args] = pick(...calls(() => `round${round}/${relative()}`));
      const outcome = await fs.promises[method](...args).catch((error) => `${error.code} ${error.syscall}`);
      const line = JSON.stringify([method, args, outcome]);
      if (SHOW_CALLS) console.log(line);
      for (const letter of line) digest = (Math.imul(digest, 31) + letter.charCodeAt(0)) >>> 0;
    }
    if (!SHOW_CALLS) console.log(round, digest.toString(36));
  }
})();
