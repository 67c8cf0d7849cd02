// Packs the npm packages of `page-packages/` for the worker, which downloads each when a snippet first loads it.
// `crates/runtime/js/node/project/site-packages.js` reads them. Their files stay as npm has them.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';

export const PACKAGES_FOLDER = 'page-packages';

/** @param {string} name */
const read = (name) => readFileSync(path.join(PACKAGES_FOLDER, name), 'utf8');

/**
 * The requests that a snippet may make of a package: those that it exports, or else its scripts outside any folder.
 * @param {string} name
 * @returns {string[]} Statements that make them.
 */
function requestsFor(name) {
  const { exports } = JSON.parse(read(`node_modules/${name}/package.json`));
  const bothWays = (/** @type {string} */ specifier) => [`require('${specifier}');`, `import('${specifier}');`];
  if (exports) {
    const subpaths = Object.keys(exports).filter((key) => key.startsWith('./') && !key.includes('*'));
    return [name, ...subpaths.map((subpath) => name + subpath.slice(1))].flatMap(bothWays);
  }
  const scripts = readdirSync(path.join(PACKAGES_FOLDER, 'node_modules', name))
    .filter((file) => /^[a-z]\w*\.js$/i.test(file))
    .map((file) => `${name}/${file}`);
  const withoutExtensions = scripts.map((specifier) => `require('${specifier.slice(0, -'.js'.length)}');`);
  return [...[name, `${name}/package.json`, ...scripts].flatMap(bothWays), ...withoutExtensions];
}

/**
 * Each file that a package can reach, with what it loads. The bundler serves only to resolve, by Node's conditions.
 * @param {string} name
 */
async function graphOf(name) {
  const { metafile } = await build({
    stdin: { contents: requestsFor(name).join('\n'), resolveDir: path.resolve(PACKAGES_FOLDER), sourcefile: 'snippet' },
    absWorkingDir: path.resolve(PACKAGES_FOLDER),
    bundle: true,
    platform: 'node',
    conditions: [],
    mainFields: ['main'],
    preserveSymlinks: true,
    write: false,
    metafile: true,
    logLevel: 'error',
  });
  return metafile.inputs;
}

/**
 * The nearest `package.json` above a file.
 * @param {string} file
 * @returns {string}
 */
function manifestOf(file) {
  const folder = path.posix.dirname(file);
  const manifest = `${folder}/package.json`;
  return existsSync(path.join(PACKAGES_FOLDER, manifest)) ? manifest : manifestOf(folder);
}

/** @param {import('esbuild').Metafile['inputs'][string]['imports']} imports */
function linksOf(imports) {
  /** @type {string[]} */
  const needs = [];
  /** @type {Record<string, string | null>} */
  const packages = {};
  for (const { path: file, original = file, kind, external } of imports) {
    const verb = kind === 'require-call' ? 'require' : 'import';
    if (isBuiltin(original) || file === '<runtime>') continue;
    if (!original.startsWith('.')) packages[`${verb} ${original}`] = external ? null : file;
    else if (!external) needs.push(file);
  }
  return { needs, packages };
}

/** @param {string} name */
async function pack(name) {
  const { snippet, ...inputs } = await graphOf(name);
  /** @type {Record<string, object>} */
  const files = {};
  for (const [file, { imports }] of Object.entries(inputs)) {
    const { needs, packages } = linksOf(imports);
    const manifest = manifestOf(file);
    files[file] = { text: read(file), needs: [...needs, manifest], packages };
    files[manifest] ??= { text: read(manifest), needs: [], packages: {} };
  }
  const { version } = JSON.parse(read(`node_modules/${name}/package.json`));
  return { version, entries: linksOf(snippet.imports).packages, files };
}

/** Every package of the set, by its name. */
export async function packPackages() {
  const names = Object.keys(JSON.parse(read('package.json')).dependencies);
  return new Map(await Promise.all(names.map(async (name) => /** @type {const} */ ([name, await pack(name)]))));
}
