// Gives the library's functions the `name`, `length` and kind of Node's, by which wrappers choose how to call them.
//
// The tables in `signatures/` are recordings, one for each module. A table maps the path of an owner (`''` for the
// module, `Dir.prototype`) to its functions. A function's entry is its length, or `[length, name, kind]` if its name is
// not its key or it is no plain function. Where versions differ, the entry gives what holds from each major on.
'use strict';

/** @typedef {import('../language/function-kinds.js').FunctionKind} FunctionKind */
/** @typedef {number | [length: number, name: string, kind?: FunctionKind]} Signature */
/** @typedef {Record<string, Record<string, Signature | Record<string, Signature>>>} Table */

const { defineProperty, hasOwn, keys } = Object;
const { isArray } = Array;
/** @type {(owner: object, key: string) => (() => unknown) | undefined} It is far quicker than a whole descriptor. */
const getterOf = Function.prototype.call.bind(Reflect.get(Object.prototype, '__lookupGetter__'));

const MAJOR = parseInt(rules.release, 10);
/** Exports that are modules too, and have tables of their own. */
const INNER_MODULES = ['promises', 'types'];

/** @type {Set<string>} */
const signedModules = new Set();

/** @type {(name: string) => Table} */
const tableOf = (name) => require(`./signatures/${name}.js`);

/** @type {(entry: Signature | Record<string, Signature>) => Signature} */
function forThisVersion(entry) {
  if (typeof entry === 'number' || isArray(entry)) return entry;
  /** @type {Signature | undefined} */
  let chosen;
  for (const major in entry)
    if (hasOwn(entry, major) && (chosen === undefined || +major <= MAJOR)) chosen = entry[major];
  return /** @type {Signature} */ (chosen);
}

/** @type {(run: Function, key: string, signature: Signature) => void} */
function signFunction(run, key, signature) {
  const isPlain = typeof signature === 'number';
  const length = isPlain ? signature : signature[0];
  const name = isPlain ? key : signature[1];
  if (run.length !== length) defineProperty(run, 'length', { value: length });
  if (run.name !== name) defineProperty(run, 'name', { value: name });
  if (!isPlain && signature[2]) require('../language/function-kinds.js').declareKind(run, signature[2]);
}

/**
 * Calls `use` with an own property's value: now, or on its first read if it loads lazily.
 * @type {(owner: any, key: string, use: (value: any, key: string) => void) => void}
 */
function whenLoaded(owner, key, use) {
  if (!hasOwn(owner, key)) return;
  const load = getterOf(owner, key);
  if (load === undefined) use(owner[key], key);
  else useOnRead(owner, key, load, use);
}

/** @type {(owner: object, key: string, load: () => unknown, use: (value: any, key: string) => void) => void} */
function useOnRead(owner, key, load, use) {
  defineProperty(owner, key, {
    get() {
      const value = load.call(this);
      use(value, key);
      return value;
    },
  });
}

/** @type {(table: Table, path: string, owner: object) => void} */
function signMembers(table, path, owner) {
  if (!hasOwn(table, path)) return;
  /** @type {(value: unknown, key: string) => void} */
  const sign = (value, key) => signMember(table, path, key, value);
  const names = keys(table[path]);
  for (let index = 0; index < names.length; index++) whenLoaded(owner, names[index], sign);
}

/** @type {(table: Table, path: string, key: string, value: any) => void} */
function signMember(table, path, key, value) {
  if (typeof value !== 'function' || !hasOwn(table[path], key)) return;
  signFunction(value, key, forThisVersion(table[path][key]));
  if (path !== '') return;
  signMembers(table, key, value);
  // Reading `prototype` makes the engine create it.
  const members = `${key}.prototype`;
  if (hasOwn(table, members) && value.prototype) signMembers(table, members, value.prototype);
}

/**
 * @template {object} T
 * @param {string} name As in `require`, without `node:`.
 * @param {T} exported
 */
function signModule(name, exported) {
  if (signedModules.has(name) || !binding('host').hasLibraryFile(`node/signatures/${name}.js`)) return exported;
  signedModules.add(name);
  const table = tableOf(name);
  signMembers(table, '', exported);
  const prototype = Reflect.get(exported, 'prototype');
  if (prototype) signMembers(table, 'prototype', prototype);
  for (const key of INNER_MODULES) whenLoaded(exported, key, (inner) => signModule(`${name}/${key}`, inner));
  return exported;
}

/** @type {<T>(name: string, value: T) => T} */
function signGlobal(name, value) {
  signMember(tableOf('globals'), '', name, value);
  return value;
}

module.exports = { signGlobal, signModule };
