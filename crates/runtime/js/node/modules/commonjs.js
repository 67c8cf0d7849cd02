// `require` and `module`.
'use strict';

const files = require('./files.js');
const { folderOf } = require('./units.js');

const host = binding('host');

const builtIn = () => require('./built-in.js');
const disk = () => require('../disk.js');
const errors = () => require('../../web/errors.js');

/** @type {Record<string, Module>} */
const cache = Object.create(null);
/** @type {WeakMap<Module, Module | null | undefined>} */
const parents = new WeakMap();
/** @type {Module | undefined} */
let main;

/** The two module systems load each other's files, so `modules.js`, which knows both, fills this in. */
const esModules = /** @type {{ require(unit: import('./units.js').Unit, from?: string): unknown }} */ ({});

/** @type {Record<string, string[]>} */
const searchedFrom = Object.create(null);

/** @param {string} folder */
const searchedFolders = (folder) =>
  (searchedFrom[folder] ??= folder
    .replace(/\/$/, '')
    .split('/')
    .map((_, index, parts) => `${parts.slice(0, parts.length - index).join('/')}/node_modules`));

class Module {
  /** @param {Module | null} [parent] */
  constructor(id = '', parent = undefined) {
    this.id = id;
    this.path = folderOf(id);
    /** @type {any} */
    this.exports = {};
    this.filename = id;
    this.loaded = false;
    /** @type {Module[]} */
    this.children = [];
    this.paths = searchedFolders(this.path).slice();
    parents.set(this, parent);
  }

  get parent() {
    return parents.get(this);
  }

  /** @param {string} id */
  require(id) {
    if (typeof id !== 'string') errors().checkType(id, 'string', 'id');
    if (id === '') throw errors().invalidArgValue('id', id, 'must be a non-empty string');
    const found = builtIn().namesBuiltin(id) ? id : resolve(id, this);
    return found[0] === '/' ? load(found, this) : builtIn().loadBuiltin(found, 'require', this.filename);
  }
}

/** @param {string} path */
const asFile = (path) => [path, `${path}.js`, `${path}.json`];

/**
 * The files that a folder may stand for, in the order in which they are tried.
 * @param {string} base
 */
function asFolder(base) {
  const indexes = (/** @type {string} */ path) => [`${path}/index.js`, `${path}/index.json`];
  const manifest = files.readText(`${base}/package.json`);
  const entry = manifest === undefined ? undefined : files.parseJson(`${base}/package.json`, manifest)?.main;
  const named = typeof entry === 'string' ? [require('../builtins/path.js').resolve(base, entry)] : [];
  return [...named.flatMap((path) => [...asFile(path), ...indexes(path)]), ...indexes(base)];
}

/** @param {string[]} paths */
function firstFile(paths) {
  for (let index = 0; index < paths.length; index++) {
    const found = paths[index] in cache ? paths[index] : disk().realPathOfFile(paths[index]);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** @type {(specifier: string, from: Module) => string} */
function resolve(specifier, from) {
  if (!/^(?:\/|\.\.?(?:\/|$))/.test(specifier)) {
    const found = require('../project/packages.js').findPackage(specifier, from.filename, 'require');
    if (found !== undefined) return found;
    throw notFound(specifier, from);
  }
  const base = require('../builtins/path.js').resolve(from.path, specifier);
  const own = /(?:^|\/)\.{0,2}$/.test(specifier) ? [] : asFile(base);
  const file = firstFile(own);
  if (file !== undefined) return file;
  const inside = asFolder(base);
  const index = firstFile(inside);
  if (index !== undefined) return index;

  const written = specifier[0] === '/' ? specifier : `${from.path}/${specifier}`;
  for (const ending of ['', '.js', '.json']) disk().checkIsMissing(written + ending);
  files.noteMissing(/\.(?:[cm]?[jt]s|json)$/.test(base) ? [base] : [...own, ...inside, `${base}/package.json`]);
  throw notFound(specifier, from);
}

/** @type {(specifier: string, from: Module) => Error} */
function notFound(specifier, from) {
  const requireStack = [];
  for (let record = /** @type {Module['parent']} */ (from); record; record = record.parent)
    requireStack.push(record.filename);
  const message = [`Cannot find module '${specifier}'\nRequire stack:`, ...requireStack].join('\n- ');
  return Object.assign(new Error(message), { code: 'MODULE_NOT_FOUND', requireStack });
}

/**
 * Gives a file's exports, running it if it has not run.
 * @param {string} path
 * @param {Module} [parent]
 */
function load(path, parent) {
  const known = cache[path];
  const record = known ?? new Module(path, parent);
  if (parent && !parent.children.includes(record)) parent.children.push(record);
  if (known) return known.exports;

  cache[path] = record;
  try {
    const text = files.readText(path) ?? '';
    if (path.endsWith('.node')) host.refuse(`the native addon ${path}`);
    if (path.endsWith('.json')) record.exports = files.parseJson(path, text);
    else run(record, files.compile(path, text, files.kindOf(path)));
    record.loaded = true;
  } finally {
    if (!record.loaded) {
      delete cache[path];
      parent?.children.splice(parent.children.indexOf(record), 1);
    }
  }
  return record.exports;
}

/** @type {(record: Module, unit: import('./units.js').Unit) => void} */
function run(record, unit) {
  if (unit.kind === 'module') {
    record.exports = esModules.require(unit, record.parent?.filename);
    return;
  }
  let body;
  try {
    body = binding('source').evaluateScript(unit.id, unit.code, unit.survivesAsBytecode);
  } catch (error) {
    throw files.explainCompileError(error);
  }
  body.call(record.exports, record.exports, requireFor(record), record, record.filename, record.path);
}

const REFUSED_PATHS = { get: () => host.refuse('require.resolve.paths') };
const REFUSED_EXTENSIONS = { get: () => host.refuse('require.extensions') };

/** @param {Module} record */
function requireFor(record) {
  const made = {
    require: (/** @type {string} */ id) => record.require(id),
    /** @type {(request: string, options?: unknown) => string} */
    resolve(request, options) {
      errors().checkType(request, 'string', 'request');
      if (options !== undefined) host.refuse('require.resolve with options');
      return builtIn().isBuiltin(request) ? request : resolve(request, record);
    },
  };
  Object.defineProperty(made.resolve, 'paths', REFUSED_PATHS);
  Object.defineProperty(made.require, 'extensions', REFUSED_EXTENSIONS);
  return Object.assign(made.require, { resolve: made.resolve, main, cache });
}

/** @param {import('./units.js').Unit} unit */
function runEntry(unit) {
  main = Object.assign(new Module(unit.path, null), { id: '.' });
  cache[unit.path] = require('../process/current.js').current.mainModule = main;
  run(main, unit);
  main.loaded = true;
}

module.exports = { Module, esModules, load, requireFor, resolve, runEntry };
