// Deep equality, strict and loose, for `assert` and `util.isDeepStrictEqual`.
'use strict';

const { behindProxies } = require('../../web/inspect/proxies.js');

const { classOf, namedKeys } = binding('values');
const { propertyIsEnumerable, toString } = Object.prototype;

/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === 'object' && value !== null;
/** @type {(value: object) => string} */
const kindOf = (value) => (value instanceof Error ? 'Error' : Array.isArray(value) ? 'Array' : classOf(value));

/** @type {(left: any, right: any) => boolean} */
// eslint-disable-next-line eqeqeq -- the loose assertions are defined by it
const looselyEqual = (left, right) => left == right || Object.is(left, right);

class Comparison {
  /** @type {[object, object][]} The pairs being compared, which are taken to be equal if a cycle meets them again. */
  open = [];

  /** @param {boolean} strict */
  constructor(strict) {
    this.strict = strict;
  }

  /** @type {(left: any, right: any) => boolean} */
  equal(left, right) {
    if (!isObject(left) || !isObject(right)) {
      return this.strict ? Object.is(left, right) : !isObject(left) && !isObject(right) && looselyEqual(left, right);
    }
    if (left === right || this.open.some(([first, second]) => first === left && second === right)) return true;
    if (this.strict && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
    const kind = kindOf(behindProxies(left));
    if (kind !== kindOf(behindProxies(right)) || toString.call(left) !== toString.call(right)) return false;
    this.open.push([left, right]);
    const same = this.sameContents(left, right, kind) && this.sameProperties(left, right);
    this.open.pop();
    return same;
  }

  /** @type {(left: any, right: any, kind: string) => boolean} */
  sameContents(left, right, kind) {
    if (kind.endsWith('ArrayBuffer') || ArrayBuffer.isView(left)) {
      const { bytesOf } = require('../../web/encodings.js');
      const byValue = !this.strict && kind.startsWith('Float');
      const [first, second] = byValue ? [left, right] : [bytesOf(left), bytesOf(right)];
      return (
        first.length === second.length &&
        first.every((/** @type {number} */ item, /** @type {number} */ at) => item === second[at])
      );
    }
    switch (kind) {
      case 'Array':
        return left.length === right.length;
      case 'Date':
        return rules.invalidDatesAreEqual ? Object.is(+left, +right) : +left === +right;
      case 'RegExp':
        return left.source === right.source && left.flags === right.flags && left.lastIndex === right.lastIndex;
      case 'Error':
        return ['message', 'name', ...(rules.comparesErrorCauses ? ['cause', 'errors'] : [])].every((key) =>
          this.equal(left[key], right[key]),
        );
      case 'Number':
      case 'String':
      case 'Boolean':
      case 'BigInt':
      case 'Symbol':
        return Object.is(left.valueOf(), right.valueOf());
      case 'Map':
      case 'Set':
        return left.size === right.size && this.sameEntries(left, right, kind === 'Map');
      case 'WeakMap':
      case 'WeakSet':
        return !rules.weakCollectionsDiffer;
      case 'Promise':
        return !rules.promisesDiffer;
      default:
        return (
          !(left[Symbol.toStringTag] === 'URL' && (this.strict || rules.comparesUrlsLoosely)) ||
          left.href === right.href
        );
    }
  }

  /**
   * Pairs off the entries of two Maps or two Sets, in any order.
   * @type {(left: Map<unknown, unknown>, right: Map<unknown, unknown>, isMap: boolean) => boolean}
   */
  sameEntries(left, right, isMap) {
    const unmatched = new Map(right.entries());
    /** @type {(value: unknown, key: unknown) => boolean} */
    const take = (value, key) => (!isMap || this.equal(value, unmatched.get(key))) && unmatched.delete(key);
    const rest = [...left.entries()].filter(([key, value]) => !(unmatched.has(key) && take(value, key)));
    return rest.every(([key, value]) =>
      [...unmatched.keys()].some((other) => this.equal(key, other) && take(value, other)),
    );
  }

  /** @type {(left: any, right: any) => boolean} */
  sameProperties(left, right) {
    /** @type {(value: object) => (string | symbol)[]} */
    const keysOf = (value) =>
      (ArrayBuffer.isView(value) ? namedKeys(value, false) : Reflect.ownKeys(value)).filter(
        (key) => (this.strict || typeof key === 'string') && propertyIsEnumerable.call(value, key),
      );
    const keys = keysOf(left);
    return (
      keys.length === keysOf(right).length &&
      keys.every((key) => propertyIsEnumerable.call(right, key) && this.equal(left[key], right[key]))
    );
  }
}

/** @type {(left: unknown, right: unknown, strict: boolean) => boolean} */
const deepEqual = (left, right, strict) => new Comparison(strict).equal(left, right);

module.exports = { deepEqual, looselyEqual };
