// A structured clone in two halves, with text between them, for values that go to another thread's engine.
'use strict';

const { ERROR_CLASSES, cloneError, isPlatformObject, put, uncloneable } = require('../../web/clone.js');
const { isDetached } = require('../../web/encodings.js');
const { codedError } = require('../../web/errors.js');
const { bufferOf, share } = require('./shared-buffers.js');

const { classOf, decodeBase64, detach, encodeBase64 } = binding('values');
const { parse, stringify } = JSON;

/** Typical costs in V8, in microseconds, for each half. */
const PACKED_VALUE = 0.04;
const PACKED_OBJECT = 0.3;

/**
 * @typedef {{ address: [number, number], texts: string[] }} MovingPort
 * @typedef {object} Ports How ports move, which `message-port.js` knows.
 * @property {(value: unknown) => boolean} has
 * @property {(port: object) => boolean} isOpen
 * @property {(port: object) => MovingPort} moveOut
 * @property {(moving: MovingPort) => object} moveIn
 */

/** @type {WeakSet<object>} */
const untransferable = new WeakSet();
/** @type {WeakSet<object>} */
const uncloneables = new WeakSet();

/** @type {(code: string, message: string) => Error} */
const transferError = (code, message) =>
  rules.transferErrorsAreDomExceptions ? cloneError(message) : codedError(TypeError, code, message);

/** @type {(transfer: any[], ports: Ports) => void} */
function checkTransfer(transfer, ports) {
  transfer.forEach((item, index) => {
    const kind = ports.has(item) ? 'MessagePort' : classOf(item);
    if (kind !== 'MessagePort' && kind !== 'ArrayBuffer') {
      if (/Stream$|^FileHandle$|^AbortSignal$/.test(item?.constructor?.name)) {
        binding('host').refuse(`transferring a ${item.constructor.name}`);
      }
      const what = rules.transferErrorsAreDomExceptions ? 'value in transferList.' : 'object in transferList';
      throw transferError('ERR_INVALID_TRANSFER_OBJECT', `Found invalid ${what}`);
    }
    if (untransferable.has(item)) binding('host').refuse('transferring what is marked as untransferable');
    if (transfer.indexOf(item) < index) throw cloneError(`Transfer list contains duplicate ${kind}`);
    if (kind === 'MessagePort' && !ports.isOpen(item))
      throw cloneError('MessagePort in transfer list is already detached');
    if (kind === 'ArrayBuffer' && isDetached(item)) binding('host').refuse('transferring a detached ArrayBuffer');
  });
}

/** What JSON carries as it is. @param {unknown} value */
const isPlain = (value) =>
  typeof value === 'number'
    ? Number.isFinite(value) && !Object.is(value, -0)
    : typeof value === 'string' || typeof value === 'boolean' || value === null;

/**
 * Anything that is not plain becomes a list that begins with its kind. Objects are numbered as they are met.
 * @type {(root: unknown, transfer: any[], ports: Ports) => string}
 */
function pack(root, transfer, ports) {
  checkTransfer(transfer, ports);
  const movingPorts = transfer.filter((item) => ports.has(item));
  /** @type {Map<unknown, number>} */
  const numbers = new Map();
  let values = 0;

  /** @type {(object: any) => unknown[]} */
  const members = (object) => Object.keys(object).flatMap((key) => [key, describe(object[key])]);

  /** @type {(value: any) => unknown} */
  function describe(value) {
    values++;
    if (isPlain(value)) return value;
    if (value === undefined) return ['undefined'];
    if (typeof value === 'number') return ['number', Object.is(value, -0) ? '-0' : `${value}`];
    if (typeof value === 'bigint') return ['bigint', `${value}`];
    if (typeof value === 'symbol' || uncloneables.has(value)) throw uncloneable(value);
    if (numbers.has(value)) return ['again', numbers.get(value)];
    numbers.set(value, numbers.size);
    return describeObject(value, ports.has(value) ? 'MessagePort' : classOf(value));
  }

  /** @type {(value: any, kind: string) => unknown[]} */
  function describeObject(value, kind) {
    if (ArrayBuffer.isView(value)) {
      const length = kind === 'DataView' ? value.byteLength : /** @type {Uint8Array} */ (value).length;
      return ['view', kind, describe(value.buffer), value.byteOffset, length];
    }
    switch (kind) {
      case 'Object':
        if (isPlatformObject(value)) binding('host').refuse(`cloning a ${value[Symbol.toStringTag]}`);
        return [kind, members(value)];
      case 'Array': {
        const keys = Object.keys(value);
        const isDense = keys.length === value.length && (keys.length === 0 || keys.at(-1) === `${keys.length - 1}`);
        return isDense ? ['list', keys.map((key) => describe(value[key]))] : [kind, members(value), value.length];
      }
      case 'Map':
        return [kind, [...Map.prototype.entries.call(value)].map((entry) => entry.map(describe))];
      case 'Set':
        return [kind, [...Set.prototype.values.call(value)].map(describe)];
      case 'Date':
        return [kind, describe(Date.prototype.getTime.call(value))];
      case 'RegExp':
        return [kind, value.source, value.flags];
      case 'Error': {
        const own = ['stack', 'message', 'cause'].filter((key) => key === 'stack' || Object.hasOwn(value, key));
        const name = Object.hasOwn(ERROR_CLASSES, value.name) ? value.name : '';
        return [kind, name, own.map((key) => [key, describe(key === 'message' ? `${value[key]}` : value[key])])];
      }
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'BigInt':
        return ['boxed', describe(value.valueOf())];
      case 'ArrayBuffer':
        if (isDetached(value)) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
        return [kind, encodeBase64(new Uint8Array(value), false)];
      case 'SharedArrayBuffer':
        return [kind, share(value), value.byteLength];
      case 'MessagePort':
        if (movingPorts.includes(value)) return [kind, movingPorts.indexOf(value)];
        throw transferError(
          'ERR_MISSING_TRANSFERABLE_IN_TRANSFER_LIST',
          'Object that needs transfer was found in message but not listed in transferList',
        );
      default:
        throw uncloneable(value);
    }
  }

  const description = describe(root);
  const micros = values * PACKED_VALUE + numbers.size * PACKED_OBJECT;
  binding('loop').spend(micros);
  for (const item of transfer) if (!ports.has(item)) detach(item);
  return stringify([description, movingPorts.map(ports.moveOut), micros]);
}

/** @type {(text: string, ports: Ports) => { value: any, ports: object[] }} */
function unpack(text, ports) {
  const [root, movingPorts, micros] = parse(text);
  const arrived = movingPorts.map(ports.moveIn);
  /** @type {unknown[]} */
  const objects = [];
  binding('loop').spend(micros);

  /** @type {(target: object, members: any[]) => object} */
  function fill(target, members) {
    for (let index = 0; index < members.length; index += 2) put(target, members[index], build(members[index + 1]));
    return target;
  }

  /** @type {(description: any) => any} */
  function build(description) {
    if (!Array.isArray(description)) return description;
    const [kind, first] = description;
    if (kind === 'undefined') return undefined;
    if (kind === 'number') return Number(first);
    if (kind === 'bigint') return BigInt(first);
    if (kind === 'again') return objects[first];
    const number = objects.push(undefined) - 1;
    return (objects[number] = buildObject(description, (shell) => (objects[number] = shell)));
  }

  /** `keep` is given a container before its contents, which may lead back to it. @type {(description: any[], keep: <T>(shell: T) => T) => unknown} */
  function buildObject([kind, first, second, ...rest], keep) {
    switch (kind) {
      case 'view':
        return new (Reflect.get(globalThis, first))(build(second), ...rest);
      case 'Object':
        return fill(keep({}), first);
      case 'Array':
        return fill(keep(new Array(second)), first);
      case 'list': {
        const list = keep(/** @type {unknown[]} */ (first));
        for (let index = 0; index < list.length; index++) list[index] = build(list[index]);
        return list;
      }
      case 'Map': {
        const map = keep(new Map());
        for (const [key, item] of first) map.set(build(key), build(item));
        return map;
      }
      case 'Set': {
        const set = keep(new Set());
        for (const item of first) set.add(build(item));
        return set;
      }
      case 'Date':
        return new Date(build(first));
      case 'RegExp':
        return new RegExp(first, second);
      case 'Error': {
        const error = keep(new (Reflect.get(ERROR_CLASSES, first) ?? Error)());
        for (const [key, item] of second) put(error, key, build(item), false);
        return error;
      }
      case 'boxed':
        return Object(build(first));
      case 'ArrayBuffer':
        return decodeBase64(first.replace(/=+$/, '')).buffer;
      case 'SharedArrayBuffer':
        return bufferOf(first, second);
      default:
        return arrived[first];
    }
  }

  return { value: build(root), ports: arrived };
}

module.exports = { pack, uncloneables, unpack, untransferable };
