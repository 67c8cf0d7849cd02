// Leaves for a later download whatever everyday snippets never reach, in the worker's wasm and in its library.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createContext, runInContext } from 'node:vm';
import { packLibrary } from './pack-library.js';

/** @typedef {import('./pack-library.js').Library} Library */

const LESSONS = 'web/lessons';
const SYNTAX = 'tests/conformance/language/everyday-syntax.js';
/** The everyday snippets are `SYNTAX`, and the lessons that use none of these. */
const NOT_EVERYDAY = /\b(net|http|fetch|crypto|zlib|stream|Stream)\b/;
/** What Rust's wasm target uses. wasm-opt has dropped the section that says so. */
const FEATURES = 'bulk-memory multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext';
const IMPORTS = 'const imports = __wbg_get_imports();';
const WASM_PAGE_BYTES = 65536;

/** @type {(...args: string[]) => unknown} */
const wasmSplit = (...args) =>
  execFileSync('wasm-split', [...FEATURES.split(' ').map((it) => `--enable-${it}`), ...args]);

/**
 * Runs the everyday snippets in a stand-in for the worker, and notes the functions and library files that they use.
 * @type {(glue: string, instrumented: Uint8Array, library: Library) => { profile: Uint8Array, used: Set<string> }}
 */
function observe(glue, instrumented, library) {
  const used = new Set();
  const hexloopLibrary = {
    size: (/** @type {string} */ name) => library[name]?.size,
    source: (/** @type {string} */ name) => used.add(name) && library[name].source,
  };
  const worker = createContext({ hexloopLibrary, performance, postMessage() {}, TextDecoder, TextEncoder });
  worker.self = worker;
  const engine = runInContext(`${glue}; wasm_bindgen`, worker);
  const { memory, __write_profile: writeProfile } = engine.initSync(instrumented);

  const lessons = readdirSync(LESSONS).filter((name) => name.endsWith('.js'));
  for (const file of [SYNTAX, ...lessons.map((name) => path.join(LESSONS, name))]) {
    const source = readFileSync(file, 'utf8');
    if (!NOT_EVERYDAY.test(source)) worker.onmessage({ data: engine.requestToRun(source) });
  }
  const size = writeProfile(0, 0);
  const start = memory.grow(Math.ceil(size / WASM_PAGE_BYTES)) * WASM_PAGE_BYTES;
  writeProfile(start, size);
  return { profile: new Uint8Array(memory.buffer, start, size), used };
}

/**
 * Names a late part after its content, so that a running worker never gets one from another release.
 * @type {(site: string, extension: string, content: string | Uint8Array) => string}
 */
function writeLatePart(site, extension, content) {
  const name = `late-${createHash('sha256').update(content).digest('hex').slice(0, 16)}.${extension}`;
  writeFileSync(path.join(site, name), content);
  return name;
}

/** @type {(site: string, ...args: [first: Library, rest?: string]) => void} */
const writeLibrary = (site, ...args) =>
  writeFileSync(path.join(site, 'library.js'), `hexloopLibrary.add(...${JSON.stringify(args)});\n`);

/**
 * Writes the library, and splits it and the engine.
 * @param {string} site The folder that Trunk has built.
 */
export function splitEngine(site) {
  const library = packLibrary();
  if (spawnSync('wasm-split', ['--version']).error) {
    console.warn("binaryen's wasm-split is not on PATH, so the engine is one larger download.");
    return writeLibrary(site, library);
  }
  const [engine, gluePath] = ['worker_bg.wasm', 'worker.js'].map((name) => path.join(site, name));
  const glue = readFileSync(gluePath, 'utf8');
  if (!glue.includes(IMPORTS)) throw new Error('wasm-bindgen no longer gathers its imports in the expected way');

  const scratch = mkdtempSync(path.join(tmpdir(), 'hexloop-'));
  const [instrumented, profilePath, rest] = ['instrumented', 'profile', 'rest'].map((name) => path.join(scratch, name));
  wasmSplit('--instrument', engine, '-o', instrumented);
  const { profile, used } = observe(glue, readFileSync(instrumented), library);
  writeFileSync(profilePath, profile);
  wasmSplit(engine, `--profile=${profilePath}`, '-o1', engine, '-o2', rest);
  const standIns = `standInsFor('${writeLatePart(site, 'wasm', readFileSync(rest))}', () => wasm)`;
  writeFileSync(gluePath, glue.replaceAll(IMPORTS, `${IMPORTS} imports.placeholder = ${standIns};`));
  rmSync(scratch, { recursive: true });

  const files = Object.entries(library);
  const first = Object.fromEntries(files.map(([name, file]) => [name, used.has(name) ? file : { size: file.size }]));
  const late = Object.fromEntries(files.filter(([name]) => !used.has(name)));
  writeLibrary(site, first, writeLatePart(site, 'json', JSON.stringify(late)));
}
