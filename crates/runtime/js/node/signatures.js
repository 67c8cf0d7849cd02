// Gives the library's functions the `name`, `length` and kind of Node's, by which wrappers choose how to call them.
//
// The tables in `signatures/` are recordings, one for each module. A table maps the path of an owner (`''` for the
// module, `Dir.prototype`) to its functions. A function's entry is its length, or `[length, name, kind]` if its name is
// not its key or it is no plain function. Where versions differ, the entry gives what holds from each major on.
'use strict';

/** @typedef {import('../language/function-kinds.js').FunctionKind} FunctionKind */
/** @typedef {number | [length: number, name: string, kind?: FunctionKind]} Signature */
/** @typedef {Record<string, Record<string, Signature | Record<string, Signature>>>} Table */

const MAJOR = parseInt(rules.release, 10);
/** Exports that are modules too, and have tables of their own. */
const INNER_MODULES = ['promises', 'types'];

/** @type {Set<string>} */
const signedModules = new Set();

/** @type {(name: string) => Table} */
const tableOf = (name) => require(`./signatures/${name}.js`);

/** @type {(entry: Signature | Record<string, Signature>) => Signature} */
function forThisVersion(entry) {
  if (typeof entry === 'number' || Array.isArray(entry)) return entry;
  const majors = Object.keys(entry);
  return entry[majors.findLast((major) => Number(major) <= MAJOR) ?? majors[0]];
}

/** @type {(run: Function, key: string, signature: Signature) => void} */
function signFunction(run, key, signature) {
  const [length, name = key, kind] = typeof signature === 'number' ? [signature] : signature;
  if (run.length !== length) Object.defineProperty(run, 'length', { value: length });
  if (run.name !== name) Object.defineProperty(run, 'name', { value: name });
  if (kind) require('../language/function-kinds.js').declareKind(run, kind);
}

/**
 * Calls `use` with an own property's value: now, or on its first read if it loads lazily.
 * @type {(owner: object, key: string, use: (value: any) => void) => void}
 */
function whenLoaded(owner, key, use) {
  const descriptor = Object.getOwnPropertyDescriptor(owner, key);
  if (descriptor === undefined) return;
  const load = descriptor.get;
  if (load === undefined) {
    use(descriptor.value);
    return;
  }
  Object.defineProperty(owner, key, {
    get() {
      const value = load.call(this);
      use(value);
      return value;
    },
  });
}

/** @type {(table: Table, path: string, owner: object) => void} */
function signMembers(table, path, owner) {
  for (const key of Object.keys(table[path] ?? {})) {
    whenLoaded(owner, key, (value) => signMember(table, path, key, value));
  }
}

/** @type {(table: Table, path: string, key: string, value: any) => void} */
function signMember(table, path, key, value) {
  if (typeof value !== 'function' || !Object.hasOwn(table[path], key)) return;
  signFunction(value, key, forThisVersion(table[path][key]));
  if (path !== '') return;
  signMembers(table, key, value);
  if (value.prototype) signMembers(table, `${key}.prototype`, value.prototype);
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
