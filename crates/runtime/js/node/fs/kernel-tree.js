// System calls on the virtual disk that list, make, move and remove names.
'use strict';

const { nodeAt } = require('../disk.js');
const kernel = require('./kernel.js');

const { attach, blame, create, detach, existing, place } = kernel;

/** @typedef {import('./kernel.js').Blame} Blame */

/**
 * A directory's entries, sorted by name.
 * @type {(path: string, fail: Blame) => [name: string, kind: string][]}
 */
function list(path, fail) {
  const node = kernel.input(path, fail);
  if (node.kind !== 'directory') throw fail('ENOTDIR');
  kernel.permit(node, kernel.MAY_READ, fail);
  return [...node.entries].sort(([left], [right]) => (left < right ? -1 : 1)).map(([name, { kind }]) => [name, kind]);
}

/** @type {(path: string, mode: number, fail?: Blame) => void} */
function makeDirectory(path, mode, fail = blame('mkdir', path)) {
  create(place(path, fail, false), 'directory', mode, fail);
}

/** @param {string} path */
function removeDirectory(path) {
  const fail = blame('rmdir', path);
  const at = existing(path, fail, false);
  if (at.node.kind !== 'directory') throw fail('ENOTDIR');
  if (at.node.entries.size > 0) throw fail('ENOTEMPTY');
  detach(at, fail);
}

/** @param {string} path */
function unlink(path) {
  const fail = blame('unlink', path);
  kernel.input(path, fail, false);
  const at = existing(path, fail, false);
  if (at.node.kind === 'directory') throw fail('EISDIR');
  detach(at, fail);
}

/** @type {(from: string, to: string) => void} */
function rename(from, to) {
  const fail = blame('rename', from, to);
  const [, target] = [from, to].map((path) => place(path, fail, false));
  const node = kernel.input(from, fail, false);
  const source = existing(from, fail, false);
  if (target.node === node) return;
  if (target.path.startsWith(`${source.path}/`)) throw fail('EINVAL');
  if (source.path.startsWith(`${target.path}/`)) throw fail('ENOTEMPTY');
  if (target.node) {
    const ontoDirectory = target.node.kind === 'directory';
    if (ontoDirectory !== (node.kind === 'directory')) throw fail(ontoDirectory ? 'EISDIR' : 'ENOTDIR');
    if (target.node.entries.size > 0) throw fail('ENOTEMPTY');
    detach({ ...target, node: target.node }, fail, 'replaced');
  }
  kernel.permit(target.parent, kernel.MAY_WRITE, fail);
  detach(source, fail, 'left');
  attach(target, node, fail, 'arrived');
}

/** @type {(from: string, to: string) => void} */
function link(from, to) {
  const fail = blame('link', from, to);
  const node = kernel.input(from, fail, false);
  const target = place(to, fail, false);
  if (target.node || node.kind === 'directory') throw fail(target.node ? 'EEXIST' : 'EPERM');
  attach(target, node, fail);
}

/** @type {(target: string, path: string) => void} */
function symlink(target, path) {
  const fail = blame('symlink', target, path);
  create(place(path, fail, false), 'link', 0o777, fail).target = target;
}

/** @param {string} path */
function readLink(path) {
  const fail = blame('readlink', path);
  const { node } = existing(path, fail, false);
  if (node.kind !== 'link') throw fail('EINVAL');
  return node.target;
}

/** @type {(from: string, to: string, exclusive: boolean) => void} */
function copyFile(from, to, exclusive) {
  const fail = blame('copyfile', from, to);
  const source = kernel.input(from, fail);
  kernel.permit(source, kernel.MAY_READ, fail);
  if (nodeAt(to) === source && source.kind === 'file' && !exclusive) return;
  const { write, create: make, truncate, exclusive: fresh } = kernel.OPEN;
  const fd = kernel.open(to, write | make | truncate | (exclusive ? fresh : 0), source.mode, fail);
  kernel.write(fd, source.content());
  kernel.opened(fd, 'copyfile').node.mode = source.mode;
  kernel.close(fd);
  if (source.kind !== 'directory') return;
  // The copy fails only once the target is open, and what was there is lost.
  unlink(to);
  throw fail('EISDIR');
}

module.exports = { copyFile, link, list, makeDirectory, readLink, removeDirectory, rename, symlink, unlink };
