// `path`, as on Linux.
'use strict';

const { refuseCalls, refuseReads } = require('../../language/unmodelled.js');

/** @type {(value: unknown, name?: string) => void} */
function checkText(value, name = 'path') {
  if (typeof value !== 'string') require('../../web/errors.js').checkType(value, 'string', name);
}

/**
 * The names along a path, without `.`, and with `..` only where it climbs out of a relative path.
 * @param {string} path
 */
function segments(path) {
  /** @type {string[]} */
  const names = [];
  for (const name of path.split('/')) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name === '..' ? path[0] !== '/' : name !== '' && name !== '.') names.push(name);
  }
  return names;
}

/**
 * Where the last name of a path starts and ends, trailing slashes aside.
 * @param {string} path
 */
function lastName(path) {
  let end = path.length;
  while (path[end - 1] === '/') end--;
  return { start: end === 0 ? 0 : path.lastIndexOf('/', end - 1) + 1, end };
}

/** @param {string[]} paths */
function resolve(...paths) {
  let whole = '';
  for (let index = paths.length - 1; index >= 0 && whole[0] !== '/'; index--) {
    checkText(paths[index], rules.pathNamesArguments ? `paths[${index}]` : 'path');
    if (paths[index] !== '') whole = `${paths[index]}/${whole}`;
  }
  return `/${segments(whole[0] === '/' ? whole : `${binding('host').cwd}/${whole}`).join('/')}`;
}

/** @param {string} path */
function normalize(path) {
  checkText(path);
  const root = path[0] === '/' ? '/' : '';
  const names = segments(path).join('/');
  if (root && !names) return root;
  return root + (names || '.') + (path.endsWith('/') ? '/' : '');
}

/** @param {string} path */
function isAbsolute(path) {
  checkText(path);
  return path[0] === '/';
}

/** @param {string[]} paths */
function join(...paths) {
  for (const path of paths) checkText(path);
  return normalize(paths.filter((path) => path !== '').join('/'));
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  checkText(from, 'from');
  checkText(to, 'to');
  const [here, there] = [from, to].map((path) => segments(resolve(path)));
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]) shared++;
  return [...here.slice(shared).fill('..'), ...there.slice(shared)].join('/');
}

/** @param {string} path */
function dirname(path) {
  checkText(path);
  const { start } = lastName(path);
  if (start <= 1) return path[0] === '/' ? '/' : '.';
  return start === 2 && path[0] === '/' ? '//' : path.slice(0, start - 1);
}

/** @type {(path: string, suffix?: string) => string} */
function basename(path, suffix) {
  if (suffix !== undefined) checkText(suffix, rules.pathNamesArguments ? 'suffix' : 'ext');
  checkText(path);
  if (suffix === path) return '';
  const { start, end } = lastName(path);
  const name = path.slice(start, end);
  return suffix && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name;
}

/** @param {string} path */
function extname(path) {
  const name = basename(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 && name !== '..' ? name.slice(dot) : '';
}

/** @param {{ root?: string, dir?: string, base?: string, name?: string, ext?: string }} parts */
function format(parts) {
  require('../../web/errors.js').checkObject(parts, 'pathObject');
  const { root, name, ext } = parts;
  const dot = rules.pathFormatAddsDot && ext && ext[0] !== '.' ? '.' : '';
  const base = parts.base || `${name || ''}${dot}${ext || ''}`;
  const dir = parts.dir || root;
  if (!dir) return base;
  return dir === root ? dir + base : `${dir}/${base}`;
}

/** @param {string} path */
function parse(path) {
  const [base, ext] = [basename(path), extname(path)];
  const root = path[0] === '/' ? '/' : '';
  const { start } = lastName(path);
  return {
    root,
    dir: start > 1 ? path.slice(0, start - 1) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

const path = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath: (/** @type {unknown} */ value) => value,
  dirname,
  basename,
  extname,
  format,
  parse,
  sep: '/',
  delimiter: ':',
  posix: {},
};
path.posix = path;
refuseCalls(path, 'path', ['matchesGlob', '_makeLong']);
refuseReads(path, 'path', ['win32']);

module.exports = path;
