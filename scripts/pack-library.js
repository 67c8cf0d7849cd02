// Minifies the runtime's JavaScript library for a wasm build with `hosted-library`. As a command, it prints the module
// that the npm package holds.
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { minifySync } from 'oxc-minify';

const LIBRARY = 'crates/runtime/js';

/** @typedef {Record<string, { size: number, source?: string }>} Library `size` is that of the file as written. */

/** @param {string} name */
function minified(name) {
  const source = readFileSync(path.join(LIBRARY, name), 'utf8');
  // A program can print the names of functions and classes, so only variables are renamed and no code is rewritten.
  const options = { compress: false, mangle: { toplevel: true, keepNames: true } };
  const { code, errors } = minifySync(name, source, options);
  if (errors.length > 0) throw new Error(`${name}: ${errors[0].message}`);
  return { size: Buffer.byteLength(source), source: code };
}

/** @returns {Library} */
export function packLibrary() {
  const names = readdirSync(LIBRARY, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.js'));
  return Object.fromEntries(names.sort().map((name) => [name.replaceAll(path.sep, '/'), minified(name)]));
}

if (process.argv[1] === import.meta.filename) console.log(`export default ${JSON.stringify(packLibrary())};`);
