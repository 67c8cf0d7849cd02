// A Console writes to its own streams, derived methods go through a patched `log`, and tables take any collection.
const { Console } = require('console');
const { Writable } = require('stream');
process.on('warning', (warning) => console.log('warning:', warning.message));

const sink = (name) => new Writable({ write(chunk, _, done) { console.log(name, JSON.stringify(`${chunk}`)); done(); } });
const own = new Console({ stdout: sink('out'), stderr: sink('err'), groupIndentation: 3, inspectOptions: { depth: 0 } });
own.group('g');
own.log({ a: { b: 1 } });
own.assert(false);
own.assert(0, 'is %s', 'false', 1);
own.assert(null, { a: 1 });
own.assert(true, 'silent');
new Console(sink('both')).error(1);
new Console({ stdout: sink('colour'), colorMode: true }).log('a', 1, null);
class Prefixed extends Console { log(...args) { super.log('>', ...args); } }
new Prefixed(sink('sub')).count();
console.log(own instanceof Console, console instanceof Console, require('console') === console, `${console}`);
try { new Console({}); } catch (error) { console.log(error.code, error.message); }

const { log } = console;
console.log = (...args) => log(args.length, `${args[1] ?? args[0]}`);
console.count('patched');
console.time('timer');
console.time('timer');
console.timeLog('timer', 'extra');
console.timeEnd('timer');
console.log = log;
console.timeEnd('timer');
console.countReset('never');

console.table(new Map([['k', { a: 1 }], [2, [1, 2, 3, 4]]]));
console.table(new Set(['日本', '😀', '🇺🇸', '⏱️', 'e\u0301']));
console.table(new Map([[1, 2]]).keys());
console.table({ first: { a: 1, b: { x: 1, y: 2, z: 3 } }, second: 5, third: [7] });
console.table([{ a: 1, b: 2 }, 3], ['b', 'c']);
console.table([]);
console.dir('quoted');
console.dirxml('bare', null, undefined, -0);
