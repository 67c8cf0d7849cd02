// Node's built-in modules. One is modelled if it has a file under `node/builtins/`, and is otherwise refused.
'use strict';

const { signModule } = require('../signatures.js');

const host = binding('host');

const NAMES = [
  'assert',
  'assert/strict',
  'async_hooks',
  'buffer',
  'child_process',
  'cluster',
  'console',
  'constants',
  'crypto',
  'dgram',
  'diagnostics_channel',
  'dns',
  'dns/promises',
  'domain',
  'events',
  'fs',
  'fs/promises',
  'http',
  'http2',
  'https',
  'inspector',
  'inspector/promises',
  'module',
  'net',
  'os',
  'path',
  'path/posix',
  'path/win32',
  'perf_hooks',
  'process',
  'punycode',
  'querystring',
  'readline',
  'readline/promises',
  'repl',
  'stream',
  'stream/consumers',
  'stream/promises',
  'stream/web',
  'string_decoder',
  'sys',
  'timers',
  'timers/promises',
  'tls',
  'trace_events',
  'tty',
  'url',
  'util',
  'util/types',
  'v8',
  'vm',
  'wasi',
  'worker_threads',
  'zlib',
];
const ONLY_WITH_PREFIX = ['sea', 'sqlite', 'test', 'test/reporters'];

/** @param {string} specifier */
const bare = (specifier) => (specifier.startsWith('node:') ? specifier.slice('node:'.length) : specifier);

/** @param {string} specifier */
const isBuiltin = (specifier) =>
  NAMES.includes(bare(specifier)) || (specifier.startsWith('node:') && ONLY_WITH_PREFIX.includes(bare(specifier)));

/**
 * @param {string} specifier A built-in's name, or anything that starts with `node:`.
 * @param {'require' | 'import'} verb
 * @param {string} [from] The path of the file that asks.
 */
function loadBuiltin(specifier, verb, from) {
  if (!isBuiltin(specifier)) {
    throw require('../../web/errors.js').codedError(
      Error,
      'ERR_UNKNOWN_BUILTIN_MODULE',
      `No such built-in module: ${specifier}`,
    );
  }
  const path = `node/builtins/${bare(specifier)}.js`;
  if (host.hasLibraryFile(path)) return signModule(bare(specifier), require(`../../${path}`));
  const standIn = from?.includes('/node_modules/') && require('../project/stand-ins.js').standInFor(bare(specifier));
  return standIn || host.refuse(verb === 'require' ? `require('${specifier}')` : `import '${specifier}'`);
}

/** @param {string} specifier */
const namesBuiltin = (specifier) => specifier.startsWith('node:') || isBuiltin(specifier);

module.exports = { NAMES, bare, isBuiltin, loadBuiltin, namesBuiltin };
