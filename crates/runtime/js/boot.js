// Sets up a fresh engine as Node or as a page, and gives the driver its way in. Everything else loads on first use.
'use strict';

const core = binding('loop');
const host = binding('host');

/** @type {Record<string, any>} */
const bindings = { loop: core, host };
/** @type {Map<string, { exports: any }>} */
const loaded = new globalThis.Map();

/** Each file is given these, since a program may replace the globals and Node's own code would not notice. */
const { Promise: OwnPromise, Map: OwnMap, Set: OwnSet } = globalThis;

/** @type {typeof binding} */
const sharedBinding = (name) => (bindings[name] ??= binding(name));

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf('/') + 1);

/**
 * Loads a library file, named relative to `folder`.
 * @param {string} folder Empty, or with a slash at its end.
 * @param {string} relative
 */
function load(folder, relative) {
  let start = relative[0] === '.' && relative[1] === '/' ? 2 : 0;
  for (; relative[start] === '.'; start += '../'.length) folder = folderOf(folder.slice(0, -1));
  const path = folder + relative.slice(start);
  let file = loaded.get(path);
  if (file === undefined) {
    const run = host.compileLibraryFile(path);
    loaded.set(path, (file = { exports: {} }));
    try {
      run(requireIn(folderOf(path)), file, file.exports, sharedBinding, rules, OwnPromise, OwnMap, OwnSet);
    } catch (error) {
      // The stack may be full at first use. A later use starts afresh.
      loaded.delete(path);
      throw error;
    }
  }
  return file;
}

/** @type {Record<string, (relative: string) => any>} The files of one folder share their `require`. */
const requires = Object.create(null);

/** @param {string} folder */
function requireIn(folder) {
  if (folder in requires) return requires[folder];
  /** @type {Record<string, { exports: any }>} */
  const known = Object.create(null);
  return (requires[folder] = (relative) => (known[relative] ??= load(folder, relative)).exports);
}

const library = requireIn('');

function startNode() {
  const loop = library('node/loop.js');
  const lifecycle = library('node/lifecycle.js');
  Object.assign(library('language/platform.js').platform, library('node/platform.js'));
  library('node/globals.js');
  const { observeLate } = library('language/stack.js');
  library('language/built-ins.js');

  return {
    runMain: () => library(host.threadStart ? 'node/threads/start.js' : 'node/modules.js').runMain(),
    hooks: library('language/hooks.js'),
    loaded,
    inspect: (/** @type {unknown} */ value) => library('web/inspect.js').inspect(value),
    runCallback: loop.runCallback,
    wakeIdle: () => loop.idleHandlers.some((/** @type {() => boolean} */ handler) => handler()),
    /** @type {(error: unknown, rejection: boolean) => void} */
    uncaught: (error, rejection) => lifecycle.uncaught(observeLate(error), rejection),
    emitBeforeExit: lifecycle.emitBeforeExit,
    emitExit: lifecycle.emitExit,
    finish: lifecycle.finish,
    /** @type {(promise: Promise<unknown>, reason: unknown, handled: boolean) => void} */
    trackRejection: (promise, reason, handled) =>
      library('node/rejections.js').track(promise, observeLate(reason), handled),
    reportRejections: () => library('node/rejections.js').report(),
  };
}

module.exports = host.isPage ? { loaded, ...library('browser/start.js') } : startNode();
