// The `fs/promises` module.
'use strict';

const { callPromised } = require('../../internal/fs/operations.js');
const { exportLazily } = require('../../internal/lazy-exports.js');
const { refuseCalls } = require('../../internal/unmodelled.js');

require('../../internal/loop.js').firstUse('fs.promises', 2000);

const NAMES = `access appendFile chmod copyFile cp link lstat lutimes mkdir mkdtemp open opendir readdir readFile
  readlink realpath rename rm rmdir stat symlink truncate unlink utimes writeFile`;

/** @type {Record<string, any>} */
const promises = {};

for (const name of NAMES.split(/\s+/)) {
  Object.assign(promises, { [name]: (/** @type {unknown[]} */ ...args) => callPromised(name, args) });
}
exportLazily(promises, { constants: () => require('../../internal/fs/constants.js') });
refuseCalls(promises, 'fs.promises', ['chown', 'glob', 'lchmod', 'lchown', 'mkdtempDisposable', 'statfs', 'watch']);

module.exports = promises;
