// The `fs` module: each operation with a callback and as a sync call.
'use strict';

const { checkType } = require('../../web/errors.js');
const { callBack, callSync, current: fs, names, originals, takeCallback } = require('../fs/operations.js');
const { exportLazily } = require('../../language/lazy-exports.js');
const { refuseCalls } = require('../../language/unmodelled.js');

const PROMISIFY = Symbol.for('nodejs.util.promisify.custom');

/** @param {unknown} error */
function rethrow(error) {
  if (error) throw error;
}

for (const name of names) {
  const [method, variant] = name.split('.');
  const forms = {
    [method](/** @type {unknown[]} */ ...args) {
      const isOptional = name === 'close' && args[1] === undefined;
      callBack(name, args, isOptional ? rethrow : takeCallback(name, args));
    },
    [`${method}Sync`]: (/** @type {unknown[]} */ ...args) => callSync(name, args, `fs.${method}Sync`),
  };
  if (variant) for (const key of Object.keys(forms)) fs[key][variant] = forms[key];
  else Object.assign(fs, forms);
}
Object.assign(originals, fs);

Object.assign(fs, {
  /** @type {(path: unknown, callback: (exists: boolean) => void) => void} */
  exists(path, callback) {
    checkType(callback, 'function', 'cb');
    try {
      callBack('access', [path], (/** @type {unknown} */ error) => callback(!error), 'fs.exists', callback);
    } catch {
      callback(false);
    }
  },
  /** @param {unknown} path */
  existsSync(path) {
    try {
      callSync('access', [path], 'fs.existsSync');
      return true;
    } catch {
      return false;
    }
  },
  /** @type {(path: unknown, options?: unknown) => unknown} */
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  /** @type {(path: unknown, options?: unknown) => unknown} */
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
});

/** @type {(name: string, shape: (...results: any[]) => unknown) => void} */
function promisifyAs(name, shape) {
  /** @param {unknown[]} args */
  const value = (...args) =>
    new Promise((resolve, reject) => {
      /** @type {(error: unknown, ...results: unknown[]) => void} */
      const settle = (error, ...results) =>
        error instanceof Error ? reject(error) : resolve(shape(error, ...results));
      fs[name](...args, settle);
    });
  Object.defineProperty(fs[name], PROMISIFY, { value });
}
promisifyAs('exists', (exists) => exists);
promisifyAs('read', (_, bytesRead, buffer) => ({ bytesRead, buffer }));
promisifyAs('readv', (_, bytesRead, buffers) => ({ bytesRead, buffers }));
for (const name of ['write', 'writev']) promisifyAs(name, (_, bytesWritten, buffer) => ({ bytesWritten, buffer }));

const streams = () => require('../fs/streams.js');
exportLazily(fs, {
  Dir: () => require('../fs/dir.js').Dir,
  Dirent: () => require('../fs/stats.js').Dirent,
  Stats: () => require('../fs/stats.js').Stats,
  ReadStream: () => streams().ReadStream,
  WriteStream: () => streams().WriteStream,
  FileReadStream: () => streams().ReadStream,
  FileWriteStream: () => streams().WriteStream,
  watch: () => require('../monitors/watch.js').watch,
  constants: () => require('../fs/constants.js'),
  promises: () => require('./fs/promises.js'),
});
if (rules.fsHasAccessConstants) {
  Object.defineProperties(fs, { F_OK: { value: 0 }, R_OK: { value: 4 }, W_OK: { value: 2 }, X_OK: { value: 1 } });
}
// Linux has no such call.
fs.lchmod = fs.lchmodSync = undefined;

const REFUSED_PAIRS = ['chown', 'fchown', 'glob', 'lchown', 'openAsBlob', 'statfs'];
refuseCalls(fs, 'fs', [
  ...REFUSED_PAIRS.flatMap((name) => [name, `${name}Sync`]),
  ...['mkdtempDisposableSync', 'unwatchFile', 'Utf8Stream', 'watchFile', '_toUnixTimestamp'],
]);

module.exports = fs;
