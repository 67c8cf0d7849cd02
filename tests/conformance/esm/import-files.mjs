// Imports are live and run once, in order; CommonJS gives the names that can be read from its text.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const files = {
  'top.mjs': 'import "./slow.mjs"; import { count, add } from "./count.mjs"; add(); console.log("top", count); export * from "./count.mjs"',
  'slow.mjs': 'console.log("slow starts"); await new Promise(setImmediate); console.log("slow ends")',
  'count.mjs': 'import "./top.mjs"; export let count = 0; export function add() { count++ } console.log("count")',
  'named.cjs': 'const a = 1, b = 2; module.exports = { a, b: b, c: 3, a2: a }; module.exports.d = 4',
  'lacks.mjs': 'import { nothing } from "node:fs"',
  'lacks-common.mjs': 'import { c } from "./named.cjs"',
  'throws.mjs': 'console.log("runs once"); require("fs")',
  'broken.mjs': 'export const a = 1; export { a };',
  'query.mjs': 'console.log(import.meta.url.split("/").pop())',
};
for (const [name, text] of Object.entries(files)) writeFileSync(name, text);
for (const name of ['top.mjs', 'named.cjs', 'lacks.mjs', 'lacks-common.mjs', 'throws.mjs', 'throws.mjs', 'broken.mjs', 'query.mjs?a', 'query.mjs?b', 'none']) {
  try {
    console.log(name, Object.keys(await import(`${pathToFileURL(process.cwd())}/${name}`)));
  } catch (error) {
    console.log(name, error.name, error.code ?? error.message.split('.')[0]);
  }
}
