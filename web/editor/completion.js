// Completion for the parts of Node's API that Hexloop models.

import {
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletion,
} from '@codemirror/autocomplete';
import { completionPath, localCompletionSource } from '@codemirror/lang-javascript';
import { syntaxTree } from '@codemirror/language';
import { keymap } from '@codemirror/view';

const FILE_CALLS = [
  'readFile',
  'writeFile',
  'appendFile',
  'open',
  'stat',
  'lstat',
  'access',
  'readdir',
  'mkdir',
  'rmdir',
  'rm',
  'unlink',
  'rename',
  'copyFile',
];
const SYNC_FILE_CALLS = FILE_CALLS.map((name) => `${name}Sync`);

/**
 * The names that follow each dotted path. The empty path has the globals.
 * @type {Record<string, string[]>}
 */
const MEMBERS = {
  '': [
    'setTimeout',
    'setInterval',
    'setImmediate',
    'clearTimeout',
    'clearInterval',
    'clearImmediate',
    'queueMicrotask',
    'process',
    'console',
    'require',
    'Promise',
    'performance',
    'fetch',
    'structuredClone',
    'Buffer',
    'URL',
    'TextEncoder',
    'TextDecoder',
    'AbortController',
    'AbortSignal',
    'EventTarget',
    'Event',
    'MessageChannel',
    'Date',
    'Math',
    'JSON',
    'Error',
    'Array',
    'Object',
    '__filename',
    '__dirname',
    'async',
    'await',
    'const',
    'function',
    'return',
  ],
  process: [
    'nextTick',
    'on',
    'once',
    'off',
    'exit',
    'exitCode',
    'env',
    'argv',
    'version',
    'hrtime',
    'uptime',
    'stdout',
    'stderr',
    'emitWarning',
    'cwd',
    'getActiveResourcesInfo',
  ],
  'process.stdout': ['write'],
  'process.stderr': ['write'],
  'process.hrtime': ['bigint'],
  console: [
    'log',
    'error',
    'warn',
    'info',
    'debug',
    'table',
    'time',
    'timeLog',
    'timeEnd',
    'count',
    'group',
    'groupEnd',
    'dir',
    'assert',
    'trace',
  ],
  Promise: ['resolve', 'reject', 'all', 'allSettled', 'any', 'race'],
  performance: ['now', 'mark', 'measure', 'timeOrigin'],
  Date: ['now'],
  JSON: ['parse', 'stringify'],
  Buffer: ['from', 'alloc', 'concat', 'byteLength', 'isBuffer'],
  AbortSignal: ['timeout', 'abort', 'any'],
  fs: [
    ...FILE_CALLS,
    ...SYNC_FILE_CALLS,
    'read',
    'write',
    'close',
    'existsSync',
    'createReadStream',
    'createWriteStream',
    'promises',
  ],
  'fs.promises': FILE_CALLS,
  crypto: ['pbkdf2', 'pbkdf2Sync', 'scrypt', 'scryptSync', 'randomBytes', 'randomUUID', 'createHash'],
  zlib: ['gzip', 'gunzip', 'deflate', 'inflate', 'gzipSync', 'gunzipSync', 'createGzip', 'createGunzip'],
  dns: ['lookup', 'promises'],
  net: ['createServer', 'connect', 'createConnection', 'Socket'],
  http: ['createServer', 'get', 'request', 'Agent'],
  https: ['get', 'request'],
  stream: ['Readable', 'Writable', 'Duplex', 'Transform', 'PassThrough', 'pipeline', 'finished'],
  Readable: ['from'],
  readline: ['createInterface'],
  events: ['EventEmitter', 'once', 'on'],
  util: ['promisify', 'callbackify', 'inspect', 'format', 'inherits', 'types'],
  path: ['join', 'resolve', 'basename', 'dirname', 'extname'],
  assert: ['ok', 'equal', 'strictEqual', 'deepStrictEqual', 'throws', 'rejects'],
};

const MODULES = [
  'assert',
  'buffer',
  'child_process',
  'crypto',
  'dns',
  'events',
  'fs',
  'fs/promises',
  'http',
  'https',
  'net',
  'os',
  'path',
  'perf_hooks',
  'readline',
  'stream',
  'stream/promises',
  'timers',
  'timers/promises',
  'tty',
  'url',
  'util',
  'worker_threads',
  'zlib',
];

/** @param {string[]} names */
const options = (names) => names.map((label) => ({ label }));

/** @type {import('@codemirror/autocomplete').CompletionSource} */
function completeNodeApi(context) {
  const specifier = context.matchBefore(/(?:require\(|import\(|from |import )['"][\w:/]*/);
  if (specifier) {
    const from = specifier.from + specifier.text.search(/['"]/) + 1;
    return { from, options: options(MODULES.map((name) => `node:${name}`)), validFor: /^[\w:/]*$/ };
  }
  if (/String|Comment|Definition/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
  const typed = completionPath(context);
  const path = typed?.path.join('.') ?? '';
  if (!typed || !Object.hasOwn(MEMBERS, path)) return null;
  return { from: context.pos - typed.name.length, options: options(MEMBERS[path]), validFor: /^\w*$/ };
}

/**
 * Takes the chosen completion, or else the first. With no list open, Tab is left to the browser, so that the keyboard
 * can always leave the editor.
 * @type {import('@codemirror/view').Command}
 */
function acceptWithTab(view) {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

// Nothing is chosen until an arrow key chooses it, so Enter after a name starts a new line.
export const completion = [
  autocompletion({ override: [completeNodeApi, localCompletionSource], icons: false, selectOnOpen: false }),
  keymap.of([{ key: 'Tab', run: acceptWithTab }]),
];
