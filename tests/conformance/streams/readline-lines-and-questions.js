// readline cuts chunks into lines at once, hands one to a waiting question, and closes when its input ends.
const readline = require('node:readline');
const { PassThrough, Readable } = require('node:stream');

const hops = (label) => [1, 2, 3].reduce((chain, n) => chain.then(() => console.log(label, n)), Promise.resolve());

(async () => {
  const input = Readable.from(['one\r', '\ntwo\nthr', 'ee\r\n\nlast']);
  const lines = readline.createInterface({ input, crlfDelay: Infinity });
  for (const event of ['line', 'pause', 'close']) lines.on(event, (...args) => console.log(event, args));
  await require('node:events').once(lines, 'close');

  for await (const line of readline.createInterface(Readable.from(['a\nb\n', 'c']))) hops(line);

  const keyboard = new PassThrough();
  const dialogue = readline.createInterface({ input: keyboard, output: process.stdout, prompt: '$ ' });
  dialogue.on('line', (line) => console.log('unasked', line));
  dialogue.question('Name? ', (name) => {
    console.log('hello', name);
    dialogue.prompt();
  });
  keyboard.write('Ada\nextra\n');
  await new Promise(setImmediate);
  dialogue.write('typed\n');
  dialogue.close();
  for (const use of [() => dialogue.question('?', () => {}), () => dialogue.resume()]) {
    try {
      use();
      console.log('allowed');
    } catch (error) {
      console.log(error.code, error.message);
    }
  }

  const promised = readline.promises.createInterface({ input: keyboard, output: process.stdout });
  setImmediate(() => keyboard.write('42\n'));
  console.log(await promised.question('Answer? '));
  const controller = new AbortController();
  setImmediate(() => controller.abort());
  await promised.question('Again? ', { signal: controller.signal }).catch((error) => console.log(error.name));
  promised.close();
  readline.cursorTo(process.stdout, 0);
  readline.moveCursor(process.stdout, 2, -1);
  readline.clearLine(process.stdout, 0);
})();
