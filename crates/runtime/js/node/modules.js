// Starts the program from its entry file.
'use strict';

const { compile, kindOf } = require('./modules/files.js');

const host = binding('host');

function runMain() {
  const [name] = host.fileNames();
  const path = `${host.cwd}/${name}`;
  const chosen = binding('source').entryKind();
  const read = (/** @type {string} */ file) => host.fileText(file.slice(host.cwd.length + 1));
  const unit = compile(path, host.fileText(name) ?? '', kindOf(path, chosen, read), true);
  if (unit.kind === 'module') require('./modules/import.js').runEntry(unit);
  else require('./modules/commonjs.js').runEntry(unit);
}

module.exports = { runMain };
