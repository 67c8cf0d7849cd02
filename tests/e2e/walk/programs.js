// The programs that the walk opens and pastes, and what real Node printed for the lessons among them.
import { readFileSync, readdirSync } from 'node:fs';
import { RACE } from '../playground.js';

const FOLDER = new URL('../../../web/lessons/', import.meta.url);
const read = (name) => readFileSync(new URL(name, FOLDER), 'utf8').replaceAll('\r\n', '\n');

export const LESSONS = readdirSync(FOLDER)
  .filter((name) => /\.m?js$/.test(name) && name !== 'first-visit.js')
  .filter((name) => !read(name.replace(/\w+$/, 'json')).includes('"chromium"'))
  .map((name) => {
    const id = name.replace(/\.m?js$/, '');
    return { id, code: read(name), isModule: name.endsWith('.mjs'), outcomes: JSON.parse(read(`${id}.json`)).outcomes };
  });

/** Between them, these bring up every card of the result pane. */
export const SNIPPETS = [
  '',
  RACE,
  "setInterval(() => console.log('x'), 600000);",
  "const end = Date.now() + 50;\nwhile (Date.now() < end);\nconsole.log('done');",
  "console.log('unclosed'",
  'console.log(‘curly’);',
  'let missing;\nmissing.property;',
  "require('cluster');",
  "import 'node:cluster';",
  "require('fs').readFile('notes.txt', (error) => console.log(error?.code));",
  "require('net').createServer((socket) => socket.end('hi')).listen(3000);",
  "Promise.reject(new Error('nobody listens'));",
  'async function get() {}\nconst user = get();\nconsole.log(user.name);',
  "setTimeout(() => console.log('a'), Math.random() * 9);\nsetTimeout(() => console.log('b'), 4);",
  'const sum = (n) => (n ? n + sum(n - 1) : 0);\nconsole.log(sum(30));',
];
