// Loads the program's files.
'use strict';

const host = binding('host');

/** @param {string} specifier */
function requireBuiltin(specifier) {
  const path = `node/${specifier.replace(/^node:/, '')}.js`;
  return host.hasLibraryFile(path) ? require(`../${path}`) : host.refuse(`require('${specifier}')`);
}

function runMain() {
  const [name] = host.fileNames();
  const main = { exports: {} };
  const run = binding('source').compileCommonJs(name, host.fileText(name) ?? '');
  run.call(main.exports, main.exports, requireBuiltin, main, `${host.cwd}/${name}`, host.cwd);
}

module.exports = { runMain };
