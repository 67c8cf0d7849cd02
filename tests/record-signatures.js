#!/usr/bin/env node
// Records the name, length and kind of each function in real Node's API, into crates/runtime/js/node/signatures/.
// Usage: HEXLOOP_NODES=node18:node20:... node tests/record-signatures.js, with every modelled version from 18 on.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const SURVEY = path.join(__dirname, 'differential/tests/signatures.js');
const FOLDER = path.join(__dirname, '../crates/runtime/js/node/signatures');
const HEADER = "// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.\n'use strict';";

const MAJORS = [18, 20, 22, 24, 26];

/** @type {Map<number, string>} */
const binaries = new Map();
for (const binary of (process.env.HEXLOOP_NODES || 'node').split(path.delimiter)) {
  binaries.set(parseInt(execFileSync(binary, ['-p', 'process.versions.node'], { encoding: 'utf8' }), 10), binary);
}
// The tables are written anew, so a missing version would lose its entries.
const missing = MAJORS.filter((major) => !binaries.has(major));
if (missing.length > 0) {
  console.error(`HEXLOOP_NODES must name every modelled version, and lacks Node ${missing.join(', ')}.`);
  process.exit(2);
}

/** @type {Record<string, Record<string, Record<string, Record<string, unknown>>>>} By module, owner, key and version. */
const modules = {};

for (const major of MAJORS) {
  const binary = /** @type {string} */ (binaries.get(major));
  const lines = execFileSync(binary, ['--no-warnings', SURVEY], { encoding: 'utf8' }).trim().split('\n');
  for (const line of lines) {
    const [[file, owner, key], length, name, kind] = JSON.parse(line);
    let signature = length;
    if (kind !== 'Function') signature = [length, name, kind];
    else if (name !== key) signature = [length, name];
    const versions = (((modules[file] ??= {})[owner] ??= {})[key] ??= {});
    if (JSON.stringify(Object.values(versions).at(-1)) !== JSON.stringify(signature)) versions[major] = signature;
  }
}

for (const [file, owners] of Object.entries(modules)) {
  for (const members of Object.values(owners)) {
    for (const [key, versions] of Object.entries(members)) {
      const signatures = Object.values(versions);
      if (signatures.length === 1) Object.assign(members, { [key]: signatures[0] });
    }
  }
  const rows = Object.entries(owners).map(([owner, members]) => `  '${owner}': ${JSON.stringify(members)},\n`);
  const target = path.join(FOLDER, `${file}.js`);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, `${HEADER}\n\n// prettier-ignore\nmodule.exports = {\n${rows.join('')}};\n`);
}
