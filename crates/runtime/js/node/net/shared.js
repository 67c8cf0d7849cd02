// What the classes of `net` and `http` have in common.
'use strict';

const { checkType, outOfRange } = require('../../web/errors.js');
const loop = require('../loop.js');
const { refuse } = require('../../language/unmodelled.js');

const LONGEST_DURATION = 2 ** 31 - 1;

/**
 * Runs a class's constructors on an object that exists. They take for `this` whatever the first `super()` returns.
 * @type {(self: object, Root: Function, construct: () => void) => void}
 */
function constructOn(self, Root, construct) {
  const Parent = Object.getPrototypeOf(Root);
  Object.setPrototypeOf(Root, function (/** @type {unknown[]} */ ...args) {
    Object.setPrototypeOf(Root, Parent);
    Reflect.apply(Parent, self, args);
    return self;
  });
  construct();
}

/**
 * Lets a class be called without `new`, as Node's older constructors can be.
 * @template {new (...args: any[]) => any} T
 * @param {T} Class
 * @param {Function} [Root] The first class in its line, whose own parent is a plain function. With it, a subclass in the
 *   old style can call the class on its own `this`.
 * @returns {T}
 */
function callable(Class, Root) {
  const wrapped = new Proxy(Class, {
    apply(_, self, args) {
      if (!(self instanceof Class)) return new Class(...args);
      return Root ? constructOn(self, Root, () => new Class(...args)) : refuse(`${Class.name}.call(this)`);
    },
  });
  Class.prototype.constructor = wrapped;
  return wrapped;
}

/**
 * Node prints such an object as pages of its own internals, which would be a wrong answer here.
 * @type {(Class: Function, name: string) => void}
 */
function refusePrinting(Class, name) {
  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), {
    /** @param {number} depth */
    value: (depth) => (depth < 0 ? `[${Class.name}]` : refuse(`printing a whole ${name}`)),
    writable: true,
    configurable: true,
  });
}

/** @type {(options: Record<string, any>, owner: string, names: string[]) => void} */
function refuseOptions(options, owner, names) {
  const used = names.find((name) => options[name]);
  if (used) refuse(`the ${used} option of ${owner}`);
}

/** @type {(value: any, name: string) => number} */
function checkDuration(value, name) {
  checkType(value, 'number', name);
  if (value < 0 || !Number.isFinite(value)) throw outOfRange(name, 'a non-negative finite number', value);
  if (value <= LONGEST_DURATION) return value;
  const outcome = `Timer duration was truncated to ${LONGEST_DURATION}.`;
  const warning = `${value} does not fit into a 32-bit signed integer.\n${outcome}`;
  require('../process/warnings.js').warn(warning, 'TimeoutOverflowWarning');
  return LONGEST_DURATION;
}

/**
 * Reads the `(options)`, `(path)` and `(port, host)` forms of `connect` and `listen`.
 * @param {any[]} args
 * @returns {[Record<string, any>, ((...args: any[]) => void) | undefined]}
 */
function readPlaceArguments(args) {
  const [first, second] = args;
  const last = args.at(-1);
  const callback = typeof last === 'function' ? last : undefined;
  if (typeof first === 'object' && first !== null) return [first, callback];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first }, callback];
  return [
    { port: first === callback ? undefined : first, ...(typeof second === 'string' && { host: second }) },
    callback,
  ];
}

/**
 * Emits an event from a tick.
 * @param {string} api
 * @param {any} emitter
 * @param {string} name
 * @param {unknown[]} args
 */
function emitSoon(api, emitter, name, ...args) {
  loop.tick(api, () => emitter.emit(name, ...args));
}

module.exports = {
  callable,
  checkDuration,
  emitSoon,
  readPlaceArguments,
  refuseOptions,
  refusePrinting,
};
