// Divides the runtime's JavaScript library by subject. The worker downloads a part when a snippet first needs it.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { freeStackBytes } from '../../crates/wasm/npm/stack-gauge.js';
import { packLibrary } from '../pack-library.js';

/** @typedef {import('../pack-library.js').Library} Library */

/** The modules of each part. A file belongs to a module if it, or a folder above it, has that name. */
const PARTS = {
  browser: ['browser'],
  network: ['dns', 'fetch', 'http', 'https', 'net', 'remote'],
  streams: ['line-reader', 'readline', 'stream', 'streams'],
  crypto: ['crypto', 'zlib'],
  assert: ['assert', 'deep-equal'],
  files: ['fs'],
  url: ['querystring', 'url'],
  locale: ['locale'],
  test: ['test'],
  context: ['async_hooks', 'diagnostics_channel'],
  monitors: ['monitors', 'navigator', 'stand-ins'],
  modules: ['parse-args', 'project', 'typescript'],
  messages: ['blob', 'clone', 'message-port'],
  threads: ['child_process', 'threads', 'worker_threads'],
};
const NEEDED_BY_EVERY_RUN = ['language/locale/install.js', 'node/process/streams.js'];
const PACKAGE_INDEX = 'packages/index.js';

/**
 * The part that a file is in, or undefined if it comes with the engine.
 * @param {string} file
 */
function partOf(file) {
  if (NEEDED_BY_EVERY_RUN.includes(file)) return undefined;
  const names = file.replace(/\.js$/, '').split('/');
  return Object.entries(PARTS).find(([, modules]) => modules.some((name) => names.includes(name)))?.[0];
}

/**
 * A library file that exports `value`. Its size is nominal, since loading it is no work of the program's.
 * @param {unknown} value
 */
const dataFile = (value) => ({ size: 1, source: `module.exports = ${JSON.stringify(value)};` });

/**
 * Writes a JSON file for each package, and gives the library files that lead to them.
 * @param {string} folder
 * @param {Map<string, object>} packages
 */
function writePackages(folder, packages) {
  /** @type {Record<string, { size: number, source?: string, part?: string }>} */
  const index = { [PACKAGE_INDEX]: dataFile([...packages.keys()]) };
  for (const [name, pack] of packages) {
    const [file, part] = [`packages/${name}.js`, `package-${name}.json`];
    index[file] = { size: 1, part };
    writeFileSync(path.join(folder, part), JSON.stringify({ [file]: dataFile(pack) }));
  }
  return index;
}

/**
 * Writes `library.js`, which lists every file, and a JSON file for each part.
 * @param {string} folder
 * @param {Map<string, object>} packages
 */
export function writeLibrary(folder, packages) {
  /** @type {Record<string, { size: number, source?: string, part?: string }>} */
  const index = {};
  /** @type {Record<string, Library>} */
  const parts = {};
  for (const [name, file] of Object.entries(packLibrary())) {
    const subject = partOf(name);
    if (subject === undefined) {
      index[name] = file;
      continue;
    }
    const part = `library-${subject}.json`;
    index[name] = { size: file.size, part };
    parts[part] ??= {};
    parts[part][name] = file;
  }
  // The list of packages comes with the code that looks for one.
  Object.assign(parts['library-modules.json'], writePackages(folder, packages));
  const script = `hexloopLibrary.add(${JSON.stringify(index)});\nhexloopLibrary.freeStackBytes = ${freeStackBytes};\n`;
  writeFileSync(path.join(folder, 'library.js'), script);
  for (const [part, files] of Object.entries(parts)) writeFileSync(path.join(folder, part), JSON.stringify(files));
}
