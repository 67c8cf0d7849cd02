// `pack-library.js site|npm`: minifies the runtime's JavaScript library for a wasm build with `hosted-library`.
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { minifySync } from 'oxc-minify';

const LIBRARY = 'crates/runtime/js';
/** What few snippets need. A worker downloads such a part when a snippet first does. */
const LATE_PARTS = {
  'library-network.js': /^(node|internal)\/(net|https?|fetch|dns|crypto|zlib|url|querystring)\b/,
  'library-extras.js': /^(node|internal)\/(streams?|readline|line-reader|assert|locale|os)\b/,
};

/** @param {string} name */
function minified(name) {
  const source = readFileSync(path.join(LIBRARY, name), 'utf8');
  // A program can print the names of functions and classes, so only variables are renamed and no code is rewritten.
  const options = { compress: false, mangle: { toplevel: true, keepNames: true } };
  const { code, errors } = minifySync(name, source, options);
  if (errors.length > 0) throw new Error(`${name}: ${errors[0].message}`);
  return { size: Buffer.byteLength(source), source: code };
}

const files = readdirSync(LIBRARY, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.js'))
  .map((name) => name.replaceAll(path.sep, '/'))
  .sort()
  .map((name) => ({
    name,
    file: minified(name),
    part: Object.entries(LATE_PARTS).find(([, pattern]) => pattern.test(name))?.[0],
  }));

/** @type {(entries: [string, object][]) => string} */
const table = (entries) => JSON.stringify(Object.fromEntries(entries));
/** @type {(name: string, entries: [string, object][]) => void} */
const writePart = (name, entries) =>
  writeFileSync(path.join(process.env.TRUNK_STAGING_DIR ?? 'dist', name), `hexloopLibrary.add(${table(entries)});\n`);

if (process.argv[2] === 'npm') {
  writeFileSync('pkg/library.js', `export default ${table(files.map(({ name, file }) => [name, file]))};\n`);
} else {
  writePart(
    'library-common.js',
    files.map(({ name, file, part }) => [name, part ? { size: file.size, part } : file]),
  );
  for (const late of Object.keys(LATE_PARTS)) {
    writePart(
      late,
      files.filter(({ part }) => part === late).map(({ name, file }) => [name, file]),
    );
  }
}
