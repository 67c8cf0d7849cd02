// Reads and compiles the program's own files, for both module systems.
'use strict';

const { folderOf, nameOf, units, urlOf } = require('./units.js');

/** @typedef {import('./units.js').Unit} Unit */

const host = binding('host');
const source = binding('source');

/** By the text of each `package.json`. @type {Map<string, unknown>} */
const packageTypes = new Map();
/** By folder. Node too looks for the nearest `package.json` only once. @type {Record<string, ModuleKind>} */
const kindsIn = Object.create(null);
/** The latest unit of each path. @type {Map<string, Unit>} */
const unitAt = new Map();

/** @type {(path: string) => string | undefined} */
const readText = (path) => require('../disk.js').readText(path);

/** @type {(path: string, text: string) => any} */
function parseJson(path, text) {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''));
  } catch (/** @type {any} */ error) {
    error.message = `${path}: ${error.message}`;
    throw error;
  }
}

/**
 * How to load a file: by its extension, else as `chosen`, else by the nearest `package.json`.
 * @param {string} path
 * @param {ModuleKind} [chosen]
 * @returns {ModuleKind}
 */
function kindOf(path, chosen = 'detect', read = readText) {
  const extension = path.slice(path.lastIndexOf('.'));
  if (extension === '.mjs' || (extension === '.mts' && rules.stripsTypes)) return 'module';
  if (extension === '.cjs' || (extension === '.cts' && rules.stripsTypes)) return 'commonjs';
  if (chosen !== 'detect') return chosen;
  const folder = folderOf(path);
  return read === readText ? (kindsIn[folder] ??= kindIn(folder, read)) : kindIn(folder, read);
}

/** @type {(start: string, read: typeof readText) => ModuleKind} */
function kindIn(start, read) {
  for (let folder = start; folder !== '/'; folder = folderOf(folder)) {
    if (folder.endsWith('/node_modules')) break;
    const text = read(`${folder}/package.json`);
    if (text === undefined && folder === host.root && host.hasProject && read === readText) {
      return binding('project').outerModuleKind();
    }
    if (text === undefined) continue;
    if (!packageTypes.has(text)) packageTypes.set(text, parseJson(`${folder}/package.json`, text)?.type);
    const type = packageTypes.get(text);
    return type === 'module' || type === 'commonjs' ? type : 'detect';
  }
  return 'detect';
}

/**
 * Ends the run if the entry file is at fault, and otherwise gives the error to throw.
 * @param {SyntaxFault} fault
 * @param {{ id: string, text: string, isEntry: boolean }} file
 */
function syntaxError(fault, { id, text, isEntry }) {
  const { crashAtSyntax, spots } = require('../crash.js');
  if (rules.terseErrors) fault.message = fault.message.replace(/^(Unexpected identifier) .*/, '$1');
  const spot = { id, text, span: fault.span };
  if (isEntry) crashAtSyntax(fault, spot);
  const error = new SyntaxError(fault.message);
  spots.set(error, spot);
  return error;
}

/** @param {string} path */
const hasTypeScriptName = (path) => path.endsWith('.ts') || path.endsWith('.mts') || path.endsWith('.cts');

/** @param {string} path */
function unknownExtension(path) {
  const message = `Unknown file extension "${path.slice(path.lastIndexOf('.'))}" for ${path}`;
  return require('../../web/errors.js').codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', message);
}

/**
 * @param {string} path
 * @param {string} typed
 * @param {ModuleKind} kind
 * @returns {Unit}
 */
function compile(path, typed, kind, isEntry = false) {
  const hasTypes = rules.stripsTypes && (hasTypeScriptName(path) || (isEntry && source.isPastedTypeScript(typed)));
  const isModule = kind === 'module';
  const text = hasTypes ? require('./typescript.js').stripTypes(path, typed, { isEntry, isModule }) : typed;
  const known = unitAt.get(path);
  if (known?.text === text) return known;
  const detects = isEntry || rules.requiresEsModules;
  const result = source.instrument(nameOf(path), text, kind === 'detect' && !detects ? 'commonjs' : kind);
  const idAs = (/** @type {boolean} */ asModule) =>
    asModule || (hasTypes && rules.namesTypescriptByUrl) ? urlOf(path) : path;
  if ('fault' in result) throw syntaxError(result.fault, { id: idAs(isModule), text, isEntry });
  if (result.kind === 'module' && !hasTypes && hasTypeScriptName(path)) throw unknownExtension(path);
  const id = idAs(result.kind === 'module');
  source.register(id, result.file, text, result.kind, result.code);
  require('../../language/watched.js').watchBuiltIns(result.propertyNames);
  if (result.assignedGlobals.length > 0)
    require('../../language/polyfills.js').shieldLibraryFrom(result.assignedGlobals);
  const unit = (units[result.file] = Object.assign(result, { path, id, text, isEntry }));
  unitAt.set(path, unit);
  return unit;
}

/**
 * The engine finds some syntax errors that the instrumenter leaves to it.
 * @param {any} error What compiling threw.
 */
function explainCompileError(error) {
  if (error?.message === 'Maximum call stack size exceeded' && units.length === 1) source.stopAtNesting();
  const site = error instanceof SyntaxError ? require('../../language/stack.js').originOf(error).at(0) : undefined;
  const place = require('../../language/places.js').placeOf(site);
  const unit = units.findLast((it) => it?.id === site?.getFileName());
  if (!unit || !place) return error;
  return syntaxError({ file: nameOf(unit.id), span: place.at, message: error.message, paste: null }, unit);
}

/**
 * Lets the host mount any of these files that it has, and run the program again.
 * @param {string[]} paths
 */
function noteMissing(paths) {
  for (const path of paths) if (path.startsWith(`${host.root}/`)) host.noteMissingFile(nameOf(path));
}

module.exports = { compile, explainCompileError, kindOf, noteMissing, parseJson, readText, unknownExtension };
