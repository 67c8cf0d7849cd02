// What the classes that Node takes from the web have in common.
'use strict';

const { codedError } = require('./errors.js');

const inspectCustom = Symbol.for('nodejs.util.inspect.custom');
/** Passed by the library to a constructor that programs may not call. */
const permit = Symbol('permit');
/** A `fetch` body is a lighter kind of stream, which gives a whole `ReadableStream` by this method. */
const asStandardStream = Symbol('asStandardStream');

/**
 * Makes the members of each class enumerable, and tags its instances with its name.
 * @param {Function[]} classes
 */
function expose(...classes) {
  for (const { name, prototype } of classes) {
    for (const key of Object.getOwnPropertyNames(prototype)) {
      if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
    }
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
}

/**
 * Prints an instance as its class's name followed by `fields`.
 * @type {(instance: object, fields: unknown, depth: number | null, options: object) => string}
 */
function showAs(instance, fields, depth, options) {
  const { name } = instance.constructor;
  if (depth !== null && depth < 0) return name;
  return `${name} ${require('./inspect.js').inspect(fields, { ...options, depth })}`;
}

/** @type {(given: number, ...names: string[]) => void} */
function needArguments(given, ...names) {
  if (given >= names.length) return;
  const list = names.map((name) => `"${name}"`).join(' and ');
  const noun = names.length > 1 ? 'arguments' : 'argument';
  throw codedError(TypeError, 'ERR_MISSING_ARGS', `The ${list} ${noun} must be specified`);
}

/** @param {unknown} key */
function needPermit(key) {
  if (key !== permit) throw codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}

/**
 * Keeps the private state of a class's instances, and throws Node's error for any other receiver.
 * @template State
 * @extends {WeakMap<object, State>}
 */
class Slots extends WeakMap {
  /** @param {string} className */
  constructor(className) {
    super();
    this.className = className;
  }

  /** @param {any} receiver */
  of(receiver) {
    const state = this.get(receiver);
    if (state) return state;
    throw codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${this.className}`);
  }
}

module.exports = { Slots, asStandardStream, expose, inspectCustom, needArguments, needPermit, permit, showAs };
