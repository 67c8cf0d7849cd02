// The operations on names: listing, making, linking, moving and resolving them.
'use strict';

const { isDirectory } = require('../disk.js');
const { checkInteger, checkType } = require('../../web/errors.js');
const { fromName, toMode, toOptions, toPath } = require('./arguments.js');
const { Call, job } = require('./call.js');
const names = require('./kernel-tree.js');
const kernel = require('./kernel.js');

const host = binding('host');

/** @typedef {import('./call.js').Plan} Plan */

const TEMP_LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

/** @returns {typeof import('../builtins/path.js')} */
const paths = () => require('../builtins/path.js');

/**
 * Lists a directory, and with `recursive` those below it, in one job each.
 * @type {(top: string, options: Record<string, any>, newestFirst: boolean) => Plan}
 */
function* walk(top, { encoding, recursive, withFileTypes }, newestFirst) {
  /** @type {(path: string) => import('./call.js').Job} */
  const scan = (path) => job('scandir', () => names.list(path, kernel.blame('scandir', path)));
  const found = [];
  const waiting = [{ path: top, prefix: '', entries: yield scan(top) }];
  for (let next = waiting.pop(); next; next = newestFirst ? waiting.pop() : waiting.shift()) {
    for (const [name, kind] of next.entries) {
      const shown = fromName(withFileTypes ? name : next.prefix + name, encoding);
      found.push(withFileTypes ? new (require('./stats.js').Dirent)(shown, kind, next.path) : shown);
      if (!recursive || !isDirectory(`${next.path}/${name}`)) continue;
      const path = paths().join(next.path, name);
      waiting.push({ path, prefix: `${next.prefix}${name}/`, entries: yield scan(path) });
    }
  }
  return found;
}

/**
 * Does all the jobs of a plan inside one.
 * @type {(name: string, plan: Plan) => import('./call.js').Job}
 */
const asOneJob = (name, plan) =>
  job(name, () => {
    let next = plan.next();
    while (!next.done) next = plan.next(/** @type {import('./call.js').Job} */ (next.value).work());
    return next.value;
  });

/**
 * Tries the deepest directory first, and after each failure its parent. Gives the first one that was made.
 * @type {(path: string, mode: number, fail: import('./kernel.js').Blame, isParent?: boolean) => Plan}
 */
function* makeDirectories(path, mode, fail, isParent = false) {
  try {
    yield job('mkdir', () => names.makeDirectory(path, mode, fail));
    return path;
  } catch (error) {
    const { code } = Object(error);
    const examine = job('stat', () => kernel.existing(path, isParent ? () => fail('ENOTDIR') : fail).node.kind);
    if (code === 'EEXIST' && (yield examine) === 'directory') return undefined;
    const parent = paths().dirname(path);
    if (code !== 'ENOENT' || parent === '.') throw error;
    const first = yield* makeDirectories(parent, mode, fail, true);
    const last = yield* makeDirectories(path, mode, fail);
    return first ?? last;
  }
}

/** @type {import('./call.js').Operation} */
function* realpathNatively(file, options = undefined) {
  const [path, { encoding }] = [toPath(file), toOptions(options)];
  return fromName(yield job('realpath', () => kernel.existing(path, kernel.blame('realpath', path)).path), encoding);
}

/** @type {Record<string, import('./call.js').Operation>} */
module.exports = {
  *readdir(file, rawOptions = undefined) {
    const [options, path] = [toOptions(rawOptions), toPath(file)];
    const way = options.recursive ? rules.recursiveReaddir : 'ignored';
    options.recursive = way !== 'ignored';
    if (options.recursive) this.extraHops++;
    else if (options.withFileTypes) this.extraHops += 2;
    const plan = walk(path, options, this.form === 'promise' && way !== 'native');
    if (way === 'native') return yield asOneJob('scandir', plan);
    return way === 'blocking' && this.form === 'callback' ? new Call('sync', this.api).block(plan) : yield* plan;
  },

  *opendir(file, rawOptions = undefined) {
    const [path, options] = [toPath(file), toOptions(rawOptions)];
    if (options.recursive) host.refuse('the recursive option of fs.opendir');
    const fail = kernel.blame('opendir', this.form === 'sync' && rules.fsChecksNatively ? undefined : path);
    this.hops = 1;
    const entries = yield job('opendir', () => names.list(path, fail));
    return new (require('./dir.js').Dir)(path, entries, options);
  },

  *mkdir(file, rawOptions = undefined) {
    const options = typeof rawOptions === 'object' ? rawOptions : { mode: rawOptions };
    const [path, mode, recursive] = [toPath(file), toMode(options?.mode, 0o777), options?.recursive ?? false];
    checkType(recursive, 'boolean', 'options.recursive');
    if (!recursive) return yield job('mkdir', () => names.makeDirectory(path, mode));
    return yield* makeDirectories(path, mode, kernel.blame('mkdir', path));
  },

  *mkdtemp(rawPrefix, options = undefined) {
    const [prefix, { encoding }] = [toPath(rawPrefix, 'prefix'), toOptions(options)];
    const letters = Array.from(
      { length: 6 },
      () => TEMP_LETTERS[Math.floor(host.libraryRandom() * TEMP_LETTERS.length)],
    );
    const path = prefix + letters.join('');
    yield job('mkdtemp', () => names.makeDirectory(path, 0o700, kernel.blame('mkdtemp', `${prefix}XXXXXX`)));
    return fromName(path, encoding);
  },

  *rename(oldPath, newPath) {
    const [from, to] = [toPath(oldPath, 'oldPath'), toPath(newPath, 'newPath')];
    yield job('rename', () => names.rename(from, to));
  },

  *copyFile(src, dest, mode = 0) {
    const [from, to] = [toPath(src, 'src'), toPath(dest, 'dest')];
    checkInteger(mode ?? 0, 'mode', 0, 7);
    yield job('copyfile', () => names.copyFile(from, to, Boolean(mode & 1)), { input: from });
  },

  *link(existingPath, newPath) {
    const [from, to] = [toPath(existingPath, 'existingPath'), toPath(newPath, 'newPath')];
    yield job('link', () => names.link(from, to));
  },

  *symlink(rawTarget, file) {
    const [target, path] = [toPath(rawTarget, 'target'), toPath(file)];
    yield job('symlink', () => names.symlink(target, path));
  },

  *readlink(file, options = undefined) {
    const [path, { encoding }] = [toPath(file), toOptions(options)];
    return fromName(yield job('readlink', () => names.readLink(path)), encoding);
  },

  *unlink(file) {
    const path = toPath(file);
    yield job('unlink', () => names.unlink(path));
  },

  'realpath.native': realpathNatively,

  /** Except in the promise form, Node looks at each name of the path in turn. */
  *realpath(file, options = undefined) {
    if (this.form === 'promise') return yield* realpathNatively.call(this, file, options);
    const { encoding } = toOptions(options);
    const parts = paths().resolve(toPath(file)).split('/').slice(1);
    let path = '';
    this.trips = parts.length;
    yield 'tick';
    for (const part of parts) {
      const step = `${path === '/' ? '' : path}/${part}`;
      path = yield job('lstat', () => kernel.existing(step, kernel.blame('lstat', step)).path);
      yield 'tick';
    }
    return fromName(path, encoding);
  },
};
