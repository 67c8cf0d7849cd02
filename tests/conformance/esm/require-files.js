// require resolves extensions and folders, caches, shows a cycle half-loaded, and forgets a file that threw.
const fs = require('node:fs');
fs.mkdirSync('lib/pkg', { recursive: true });
const files = {
  'a.js': 'exports.early = 1; console.log("a sees", require("./b")); exports.late = 2',
  'b.js': 'module.exports = { seen: Object.keys(require("./a.js")), main: require.main === module }',
  'data.json': '\ufeff{"n": 1}',
  'lib/index.js': 'module.exports = [require("./pkg"), require("../data").n, module.parent === require.main]',
  'lib/pkg/package.json': '{"main": "start"}',
  'lib/pkg/start.js': '#!/usr/bin/env node\nmodule.exports = "started"; return; module.exports = 0',
  'throws.js': 'console.log("runs"); throw new Error("boom")',
  'broken.js': 'let a = 1;\nlet a;',
  'module.mjs': 'export const a = 1; export default 2',
  'awaits.mjs': 'await 1',
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(name, text);
const here = require('node:module').createRequire(`${process.cwd()}/`);
for (const name of ['./a', './a.js', './data', './lib/', './throws', './throws', './broken', './none', './module.mjs', './awaits.mjs', 'node:none']) {
  try {
    console.log(name, here(name));
  } catch (error) {
    console.log(name, error.name, error.code ?? error.message);
  }
}
delete require.cache[here.resolve('./a')];
here('./a');
console.log(require.main === module, module.id, module.loaded, this === exports, require.resolve('fs'));
