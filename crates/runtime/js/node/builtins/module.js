// `node:module`.
'use strict';

const { invalidArgValue } = require('../../web/errors.js');
const { NAMES, isBuiltin } = require('../modules/built-in.js');
const { Module, requireFor } = require('../modules/commonjs.js');
const { pathOf } = require('../modules/units.js');
const { refuseCalls, refuseReads } = require('../../language/unmodelled.js');

/** @param {unknown} filename */
function createRequire(filename) {
  const path = pathOf(String(filename));
  if (!path.startsWith('/')) {
    throw invalidArgValue('filename', filename, 'must be a file URL object, file URL string, or absolute path string');
  }
  return requireFor(new Module(path.endsWith('/') ? `${path}noop.js` : path));
}

Object.assign(Module, {
  Module,
  builtinModules: Object.freeze([...NAMES]),
  createRequire,
  isBuiltin: (/** @type {unknown} */ name) => typeof name === 'string' && isBuiltin(name),
});
refuseCalls(Module, 'module', [
  'SourceMap',
  'enableCompileCache',
  'findPackageJSON',
  'findSourceMap',
  'flushCompileCache',
  'getCompileCacheDir',
  'getSourceMapsSupport',
  'register',
  'registerHooks',
  'runMain',
  'setSourceMapsSupport',
  'stripTypeScriptTypes',
  'syncBuiltinESMExports',
  '_debug',
  '_preloadModules',
]);
refuseReads(
  Module,
  'module',
  `_cache _extensions _findPath _initPaths _load _nodeModulePaths _pathCache _resolveFilename _resolveLookupPaths _stat
  constants globalPaths wrap wrapper`.split(/\s+/),
);

module.exports = Module;
