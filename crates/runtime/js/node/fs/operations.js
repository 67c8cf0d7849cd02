// The table of `fs` operations, from which the sync, callback and promise functions are all made.
'use strict';

const { invalidArgType } = require('../../web/errors.js');

/** @typedef {InstanceType<typeof import('./call.js').Call>} Call */
/** @typedef {import('./call.js').Operation} Operation */

/** The file that plans each operation. It loads on the first call. */
const PLANNERS = {
  './contents.js': ['appendFile', 'readFile', 'truncate', 'writeFile'],
  './descriptors.js': ['close', 'fdatasync', 'fsync', 'ftruncate', 'open', 'read', 'readv', 'write', 'writev'],
  './attributes.js': ['access', 'chmod', 'fchmod', 'fstat', 'futimes', 'lstat', 'lutimes', 'stat', 'utimes'],
  './tree.js': [
    'copyFile',
    'link',
    'mkdir',
    'mkdtemp',
    'opendir',
    'readdir',
    'readlink',
    'realpath',
    'realpath.native',
    'rename',
    'symlink',
    'unlink',
  ],
  './bulk.js': ['cp', 'rm', 'rmdir'],
};

/** The operations that are private whatever their arguments. Those on a whole file decide for themselves. */
const PRIVATE = ['access', 'copyFile', 'lstat', 'mkdir', 'readdir', 'rename', 'stat', 'unlink'];

/** @type {Record<string, string>} */
const plannerOf = {};
for (const [file, names] of Object.entries(PLANNERS)) for (const name of names) plannerOf[name] = file;

/** @type {(name: string) => Operation} */
const operation = (name) => require(plannerOf[name])[name];

/** @type {(form: 'sync' | 'callback' | 'promise', api: string, args: unknown[], callback?: unknown) => Call} */
const newCall = (form, api, args, callback) => new (require('./call.js').Call)(form, api, callback, args);

/** @type {(name: string, args: unknown[], api?: string) => any} */
function callSync(name, args, api = `fs.${name}Sync`) {
  const call = newCall('sync', api, args);
  return call.block(operation(name).apply(call, args));
}

/**
 * @param {string} name
 * @param {unknown[]} args
 * @param {Function} callback
 * @param {string} [api]
 * @param {unknown} [shown] The user's function that the call leads to, or null if there is none.
 */
function callBack(name, args, callback, api = `fs.${name}`, shown = callback) {
  const call = newCall('callback', api, args, shown ?? undefined);
  call.start(operation(name).apply(call, args), (error, result) => {
    if (error) callback(error, ...(name === 'cp' || call.moreResults.length === 0 ? [] : [0, ...call.moreResults]));
    else callback(null, ...(result === undefined ? [] : [result]), ...call.moreResults);
  });
}

/**
 * Takes the callback off the end of the arguments.
 * @type {(name: string, args: unknown[]) => Function}
 */
function takeCallback(name, args) {
  const index = args.findLastIndex((arg) => typeof arg === 'function');
  const required = operation(name).length;
  if (index >= required) return /** @type {Function} */ (args.splice(index)[0]);
  throw invalidArgType(
    name === 'opendir' ? 'callback' : 'cb',
    'of type function',
    args.length > required ? args.at(-1) : undefined,
  );
}

/** @type {(name: string, args: unknown[]) => Promise<any>} */
function callPromised(name, args) {
  const call = newCall('promise', `fs.promises.${name}`, args);
  call.isPrivate = PRIVATE.includes(name);
  return call.promise(operation(name).apply(call, args));
}

/** The functions of `fs` as they were before a program could replace any. @type {Record<string, Function>} */
const originals = {};
/** The exports of `fs`, with whatever a program has put in their place. @type {Record<string, any>} */
const current = {};

module.exports = {
  callBack,
  callPromised,
  callSync,
  current,
  names: Object.keys(plannerOf),
  operation,
  originals,
  takeCallback,
};
