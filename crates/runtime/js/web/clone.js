// `structuredClone`, which also copies the messages of ports.
'use strict';

const { codedError } = require('./errors.js');

const { classOf, detach } = binding('values');
const { chargeBuiltIn } = binding('language');

/** Typical costs in V8, in nanoseconds. Fewer values than the least are covered by the cost of their statement. */
const CLONED_OBJECT = 600;
const CLONED_VALUE = 60;
const FEWEST_CHARGED_VALUES = 100;

const ERROR_CLASSES = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/** @type {(buffer: ArrayBuffer) => boolean} */
const isDetached = (buffer) => require('./encodings.js').isDetached(buffer);

/** @param {string} message */
function cloneError(message) {
  const { DOMException } = require('./dom-exception.js');
  return new DOMException(message, 'DataCloneError');
}

/** @param {any} value */
function uncloneable(value) {
  const kind = classOf(value);
  let shown = `#<${kind === 'Proxy' ? 'Object' : value.constructor?.name}>`;
  if (typeof value === 'symbol') shown = value.toString();
  else if (typeof value === 'function') shown = Function.prototype.toString.call(value);
  else if (kind.endsWith('Iterator') || kind.endsWith('Generator')) shown = `[object ${kind}]`;
  return cloneError(`${shown} could not be cloned.`);
}

/** @type {(target: object, key: string, value: unknown, enumerable?: boolean) => void} */
function put(target, key, value, enumerable = true) {
  Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
}

/**
 * The copy of an object before anything is put in it, so that cycles can lead back to it.
 * @param {any} value
 * @param {string} kind
 * @param {(inner: any) => any} copy
 * @returns {any}
 */
function shellOf(value, kind, copy) {
  if (ArrayBuffer.isView(value)) {
    const length = kind === 'DataView' ? value.byteLength : /** @type {Uint8Array} */ (value).length;
    return new (Reflect.get(globalThis, kind))(copy(value.buffer), value.byteOffset, length);
  }
  switch (kind) {
    case 'Object':
      if (isPlatformObject(value)) binding('host').refuse(`cloning a ${value[Symbol.toStringTag]}`);
      return {};
    case 'Array':
      return new Array(value.length);
    case 'Map':
      return new Map();
    case 'Set':
      return new Set();
    case 'Date':
      return new Date(Date.prototype.getTime.call(value));
    case 'RegExp':
      return new RegExp(value.source, value.flags);
    case 'Error':
      return new (Object.hasOwn(ERROR_CLASSES, value.name) ? Reflect.get(ERROR_CLASSES, value.name) : Error)();
    case 'Number':
    case 'String':
    case 'Boolean':
    case 'BigInt':
      return Object(value.valueOf());
    case 'SharedArrayBuffer':
      return value;
    case 'ArrayBuffer':
      if (isDetached(value)) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
      return value.slice(0);
    default:
      throw uncloneable(value);
  }
}

/** @type {(value: any) => boolean} Each version of Node has its own way with these. */
const isPlatformObject = (value) =>
  /^(URL|URLSearchParams|Blob|File|MessagePort|DOMException|Headers|Request|Response)$/.test(value[Symbol.toStringTag]);

/**
 * @param {unknown} root
 * @param {Map<unknown, unknown>} copies What stands in the copy for each object met so far.
 */
function cloneWith(root, copies) {
  let values = 0;
  /** @type {(value: any) => any} */
  function copy(value) {
    values++;
    const kind = classOf(value);
    if (typeof value === 'symbol') throw uncloneable(value);
    if (kind === '') return value;
    if (copies.has(value)) return copies.get(value);
    const shell = shellOf(value, kind, copy);
    copies.set(value, shell);
    if (kind === 'Object' || kind === 'Array') {
      for (const key of Object.keys(value)) put(shell, key, copy(value[key]));
    } else if (kind === 'Map') {
      for (const [key, item] of [...Map.prototype.entries.call(value)]) shell.set(copy(key), copy(item));
    } else if (kind === 'Set') {
      for (const item of [...Set.prototype.values.call(value)]) shell.add(copy(item));
    } else if (kind === 'Error') {
      put(shell, 'stack', value.stack, false);
      if (Object.hasOwn(value, 'message')) put(shell, 'message', `${value.message}`, false);
      if (Object.hasOwn(value, 'cause')) put(shell, 'cause', copy(value.cause), false);
    }
    return shell;
  }
  const clone = copy(root);
  if (values >= FEWEST_CHARGED_VALUES) {
    chargeBuiltIn('structuredClone', values * CLONED_VALUE + copies.size * CLONED_OBJECT);
  }
  return clone;
}

/**
 * Copies a value, and detaches the ArrayBuffers in `options.transfer`.
 * @param {unknown} value
 * @param {{ transfer?: Iterable<any> } | null} [options]
 * @returns {any}
 */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "value" argument must be specified');
  const { transfer = [] } = options ?? {};
  if (typeof (options ?? {}) !== 'object' || typeof transfer !== 'object' || !transfer?.[Symbol.iterator]) {
    binding('host').refuse('structuredClone with invalid options');
  }
  const transferred = [...transfer];
  if (transferred.some((item) => classOf(item) !== 'ArrayBuffer' || isDetached(item))) {
    binding('host').refuse('transferring anything but a live ArrayBuffer');
  }
  const clone = cloneWith(value, new Map());
  for (const buffer of new Set(transferred)) detach(buffer);
  return clone;
}

module.exports = { ERROR_CLASSES, cloneError, isPlatformObject, put, structuredClone, uncloneable };
