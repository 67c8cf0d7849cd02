// The program's compiled files, and the names that they go by.
'use strict';

const host = binding('host');

/** @typedef {Instrumented & { path: string, id: string, text: string, isEntry: boolean }} Unit */

/**
 * Every file that has been compiled, by its number.
 * @type {Unit[]}
 */
const units = [];

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf('/')) || '/';

/** @param {string} path */
const urlOf = (path) => `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;

/** @param {string} id A path or a file URL. */
const pathOf = (id) =>
  id.startsWith('file://') ? decodeURIComponent(id.slice('file://'.length).replace(/[?#].*/, '')) : id;

/**
 * The name that the trace knows a file by.
 * @param {string} id
 */
function nameOf(id) {
  const path = pathOf(id);
  return path.startsWith(`${host.root}/`) ? path.slice(host.root.length + 1) : path;
}

module.exports = { folderOf, nameOf, pathOf, units, urlOf };
