// A spawned Node reads its stdin and writes its pipes, which end before close.
const cp = require('node:child_process');
const code = "let s = ''; process.stdin.on('data', (d) => (s += d)).on('end', () => { console.log(s, process.argv.slice(1), process.env.A); console.error('oops'); process.exitCode = 2; })";
const child = cp.spawn(process.execPath, ['-e', code, 'x'], { env: { A: 'b' } });
const got = { stdout: '', stderr: '' };
for (const name in got) child[name].setEncoding('utf8').on('data', (text) => (got[name] += text));
child.on('spawn', () => console.log('spawn', typeof child.pid, child.connected, child.send));
child.on('exit', (...status) => console.log('exit', status));
child.on('close', (...status) => console.log('close', status, got, child.exitCode, child.killed));
child.stdin.write('one ');
setTimeout(() => child.stdin.end('two'), 10);
