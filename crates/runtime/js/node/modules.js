// Starts the program from its entry file.
'use strict';

const commonjs = require('./modules/commonjs.js');
const { compile, kindOf } = require('./modules/files.js');

const host = binding('host');

commonjs.esModules.require = (unit, from) => require('./modules/import.js').requireModule(unit, from);

function runMain() {
  const [name] = host.fileNames();
  const path = `${host.root}/${name}`;
  const chosen = binding('source').entryKind();
  const read = (/** @type {string} */ file) => host.fileText(file.slice(host.root.length + 1));
  runUnit(compile(path, host.fileText(name) ?? '', kindOf(path, chosen, read), true));
}

/** @param {import('./modules/units.js').Unit} unit */
function runUnit(unit) {
  if (unit.kind === 'module') require('./modules/import.js').runEntry(unit);
  else commonjs.runEntry(unit);
}

module.exports = { runMain, runUnit };
