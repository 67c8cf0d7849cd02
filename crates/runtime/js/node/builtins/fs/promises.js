// The `fs/promises` module.
'use strict';

const { callPromised } = require('../../fs/operations.js');
const { exportLazily } = require('../../../language/lazy-exports.js');
const { refuseCalls } = require('../../../language/unmodelled.js');

require('../../loop.js').firstUse('fs.promises', 2000);

const NAMES = [
  'access',
  'appendFile',
  'chmod',
  'copyFile',
  'cp',
  'link',
  'lstat',
  'lutimes',
  'mkdir',
  'mkdtemp',
  'open',
  'opendir',
  'readdir',
  'readFile',
  'readlink',
  'realpath',
  'rename',
  'rm',
  'rmdir',
  'stat',
  'symlink',
  'truncate',
  'unlink',
  'utimes',
  'writeFile',
];

/** @type {Record<string, any>} */
const promises = {};

for (const name of NAMES) {
  Object.assign(promises, { [name]: (/** @type {unknown[]} */ ...args) => callPromised(name, args) });
}
exportLazily(promises, {
  constants: () => require('../../fs/constants.js'),
  watch: () => require('../../monitors/watch.js').watchPromised,
});
refuseCalls(promises, 'fs.promises', ['chown', 'glob', 'lchmod', 'lchown', 'mkdtempDisposable', 'statfs']);

module.exports = promises;
