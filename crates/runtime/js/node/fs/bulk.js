// The operations on a whole tree, which take many trips: `rm`, `rmdir` and `cp`.
'use strict';

const { checkObject, checkType, codedError, invalidArgValue } = require('../../web/errors.js');
const { refuse } = require('../../language/unmodelled.js');
const { toPath } = require('./arguments.js');
const { job } = require('./call.js');
const names = require('./kernel-tree.js');
const kernel = require('./kernel.js');

/** @typedef {import('./call.js').Plan} Plan */
/** @typedef {{ recursive?: boolean, force?: boolean, errorOnExist?: boolean }} CopyOptions */

/**
 * Gives the node at a path without following a link, or nothing if it is missing and need not be there.
 * @type {(path: string, required: boolean) => Plan}
 */
function* examine(path, required) {
  try {
    const fail = kernel.blame('lstat', path);
    return yield job('lstat', () =>
      required ? kernel.input(path, fail, false) : kernel.existing(path, fail, false).node,
    );
  } catch (error) {
    if (required || Object(error).code !== 'ENOENT') throw error;
    return undefined;
  }
}

/** @type {(code: string, heading: string, info: Record<string, string | number>) => Error} */
function systemError(code, heading, info) {
  const { errno, message, path, syscall } = info;
  const error = codedError(Error, code, `${heading}: ${syscall} returned ${info.code} (${message}) ${path}`);
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
  error.stack = error.stack?.replace('Error', 'SystemError');
  return Object.assign(error, { info, errno, syscall, path });
}

/** @type {(syscall: string, path: string, message: string) => Error} */
const directoryError = (syscall, path, message) =>
  systemError('ERR_FS_EISDIR', 'Path is a directory', { code: 'EISDIR', message, path, syscall, errno: 21 });

/** @type {(path: string) => Plan} */
function* removeTree(path) {
  const node = yield* examine(path, false);
  const rmdir = job('rmdir', () => names.removeDirectory(path));
  try {
    if (node) yield node.kind === 'directory' ? rmdir : job('unlink', () => names.unlink(path));
  } catch (error) {
    const { code } = Object(error);
    if (code === 'ENOENT') return;
    if (code !== 'ENOTEMPTY') throw error;
    /** @type {[string, string][]} */
    const entries = yield job('scandir', () => names.list(path, kernel.blame('scandir', path)));
    yield entries.map(([name]) => removeTree(`${path}/${name}`));
    yield rmdir;
  }
}

/**
 * Checks that one path may be copied to another, and gives what is at the second.
 * @type {(from: string, to: string) => Plan}
 */
function* compare(from, to) {
  const [source, target] = yield [examine(from, true), examine(to, false)];
  const isDirectory = source.kind === 'directory';
  const clashes = target && (target === source || isDirectory !== (target.kind === 'directory'));
  const { resolve } = require('../builtins/path.js');
  if (clashes || resolve(to).startsWith(`${resolve(from)}/`))
    refuse('fs.cp between paths that overlap or differ in kind');
  return target;
}

/** @type {(from: string, to: string, exists: boolean, options: CopyOptions) => Plan} */
function* copyTree(from, to, exists, options) {
  const source = yield* examine(from, true);
  const setMode = job('chmod', () => (kernel.existing(to, kernel.blame('chmod', to)).node.mode = source.mode));
  if (source.kind === 'link') refuse('fs.cp of a symbolic link');
  if (source.kind !== 'directory') {
    if (exists && options.force === false) return options.errorOnExist && refuse('the errorOnExist option of fs.cp');
    if (exists) yield job('unlink', () => names.unlink(to));
    yield job('copyfile', () => names.copyFile(from, to, false), { bytes: source.size });
    return yield setMode;
  }
  if (!options.recursive) throw directoryError('cp', from, `${from} is a directory (not copied)`);
  if (!exists) yield job('mkdir', () => names.makeDirectory(to, 0o777));
  const entries = yield job('opendir', () => names.list(from, kernel.blame('opendir', from)));
  yield job('readdir', () => {});
  for (const [name] of entries) {
    const [child, copy] = [`${from}/${name}`, `${to}/${name}`];
    yield* copyTree(child, copy, Boolean(yield* compare(child, copy)), options);
  }
  if (entries.length > 0) yield job('readdir', () => {});
  yield job('closedir', () => {});
  return exists || (yield setMode);
}

let warnedOfRecursiveRmdir = false;

/** @type {Record<string, import('./call.js').Operation>} */
module.exports = {
  *rm(file, options = {}) {
    const path = toPath(file);
    checkObject(options, 'options');
    for (const key of ['recursive', 'force']) checkType(options[key] ?? false, 'boolean', `options.${key}`);
    Object.assign(this, { hops: 2, trips: 3 });
    const node = yield* examine(path, !options.force);
    if (node?.kind === 'directory' && !options.recursive) throw directoryError('rm', path, 'is a directory');
    yield* removeTree(path);
  },

  *rmdir(file, options = undefined) {
    const path = toPath(file);
    if (!rules.rmdirCanRecurse && options?.recursive !== undefined) {
      throw invalidArgValue('options.recursive', options.recursive, 'is no longer supported');
    }
    if (options?.recursive && !warnedOfRecursiveRmdir) {
      warnedOfRecursiveRmdir = true;
      const advice =
        'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. ' +
        'Use fs.rm(path, { recursive: true }) instead';
      require('../process/warnings.js').warn(advice, 'DeprecationWarning', 'DEP0147');
    }
    if (options?.recursive && (yield* examine(path, true)).kind === 'directory') yield* removeTree(path);
    else yield job('rmdir', () => names.removeDirectory(path));
  },

  *cp(src, dest, options = {}) {
    checkObject(options, 'options');
    const [from, to] = [toPath(src, 'src'), toPath(dest, 'dest')];
    for (const key of ['filter', 'dereference', 'preserveTimestamps', 'mode']) {
      if (options[key]) refuse(`the ${key} option of fs.cp`);
    }
    Object.assign(this, { hops: 8, trips: 6 });
    if (this.form === 'callback') this.moreResults = [undefined];
    const target = yield* compare(from, to);
    const { dirname, resolve } = require('../builtins/path.js');
    // Node checks that no directory above the copy is the source itself.
    for (let above = resolve(to, '..'); above !== '/' && above !== resolve(from, '..'); above = dirname(above)) {
      if (!(yield* examine(above, false))) break;
    }
    if (!(yield* examine(dirname(to), false)))
      yield* require('./tree.js').mkdir.call(this, dirname(to), { recursive: true });
    yield* copyTree(from, to, Boolean(target), options);
    // Node's callback form wraps its promise form.
    if (this.form === 'callback') yield 'tick';
  },
};
