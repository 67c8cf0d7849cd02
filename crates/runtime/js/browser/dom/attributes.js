// The views of an element's attributes: `classList`, `dataset` and `style`.
'use strict';

const { complete } = require('../surface.js');
const { classesOf } = require('./selectors.js');
const { setAttribute } = require('./tree.js');

const { refuse } = binding('host');

/** @typedef {import('./tree.js').TreeNode} TreeNode */

/** @param {string} name */
const dashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
/** @param {string} name */
const camel = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

class DOMTokenList {
  #node;

  /** @param {TreeNode} node */
  constructor(node) {
    this.#node = node;
  }

  get #tokens() {
    return [...new Set(classesOf(this.#node))];
  }

  /** @param {string[]} tokens */
  #write(tokens) {
    if (tokens.some((token) => !/^\S+$/.test(token))) refuse('a class name that is empty or has a space');
    if (tokens.length > 0 || this.#node.attributes.has('class'))
      setAttribute(this.#node, 'class', [...new Set(tokens)].join(' '));
  }

  get length() {
    return this.#tokens.length;
  }
  get value() {
    return this.#node.attributes.get('class') ?? '';
  }
  toString() {
    return this.value;
  }
  [Symbol.iterator]() {
    return this.#tokens.values();
  }

  /** @param {unknown} token */
  contains(token) {
    return this.#tokens.includes(`${token}`);
  }

  /** @param {unknown[]} tokens */
  add(...tokens) {
    this.#write([...this.#tokens, ...tokens.map(String)]);
  }

  /** @param {unknown[]} tokens */
  remove(...tokens) {
    this.#write(this.#tokens.filter((token) => !tokens.map(String).includes(token)));
  }

  /** @type {(token: unknown, force?: unknown) => boolean} */
  toggle(token, force = !this.contains(token)) {
    if (force && !this.contains(token)) this.add(token);
    if (!force && this.contains(token)) this.remove(token);
    return Boolean(force);
  }

  /** @type {(old: unknown, token: unknown) => boolean} */
  replace(old, token) {
    if (!this.contains(old)) return false;
    this.#write(this.#tokens.map((each) => (each === `${old}` ? `${token}` : each)));
    return true;
  }
}
complete(DOMTokenList);

/** @param {TreeNode} node */
function datasetOf(node) {
  const nameOf = (/** @type {string | symbol} */ key) => `data-${dashed(String(key))}`;
  const valueOf = (/** @type {string | symbol} */ key) => node.attributes.get(nameOf(key));
  return new Proxy(
    {},
    {
      get: (target, key) => valueOf(key) ?? Reflect.get(target, key),
      has: (_, key) => valueOf(key) !== undefined,
      set(_, key, value) {
        setAttribute(node, nameOf(key), `${value}`);
        return true;
      },
      deleteProperty(_, key) {
        setAttribute(node, nameOf(key), undefined);
        return true;
      },
      ownKeys: () =>
        [...node.attributes.keys()].filter((name) => name.startsWith('data-')).map((name) => camel(name.slice(5))),
      getOwnPropertyDescriptor: (_, key) =>
        valueOf(key) === undefined
          ? undefined
          : { value: valueOf(key), writable: true, enumerable: true, configurable: true },
    },
  );
}

const TAKES_NUMBER = /^(opacity|z-index|order|flex(-grow|-shrink)?|font-weight|line-height|scale|zoom|--.*)$/;

/**
 * A value as a browser keeps it, or undefined for one that it ignores. Only numbers and colours are looked into.
 * @type {(property: string, value: string) => string | undefined}
 */
function normalised(property, value) {
  if (/^(undefined|NaN\w*)$/.test(value)) return undefined;
  if (/^-?[\d.]+$/.test(value) && !TAKES_NUMBER.test(property)) return Number(value) === 0 ? '0px' : undefined;
  const digits = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(value)?.[1];
  const pairs = (digits?.length === 3 ? digits.replace(/./g, '$&$&') : digits)?.match(/../g);
  return pairs ? `rgb(${pairs.map((pair) => parseInt(pair, 16)).join(', ')})` : value.replace(/,\s*/g, ', ');
}

/** @type {(text: string) => Map<string, string>} */
function declarationsIn(text) {
  const declarations = new Map();
  for (const [, name, given] of text.matchAll(/([\w-]+)\s*:([^;]+)/g)) {
    const value = normalised(name, given.trim());
    if (value) declarations.set(name, value);
  }
  return declarations;
}

/** @param {Map<string, string>} declarations */
const written = (declarations) => [...declarations].map(([name, value]) => `${name}: ${value};`).join(' ');

class CSSStyleDeclaration {}

/** @param {TreeNode} node */
function styleOf(node) {
  const read = () => declarationsIn(node.attributes.get('style') ?? '');
  const methods = {
    getPropertyValue: (/** @type {string} */ name) => read().get(name) ?? '',
    /** @type {(name: string, given: unknown) => void} */
    setProperty(name, given) {
      const declarations = read();
      const value = normalised(name, given === null ? '' : `${given}`.trim());
      if (value === undefined || value === (declarations.get(name) ?? '')) return;
      if (value) declarations.set(name, value);
      else declarations.delete(name);
      setAttribute(node, 'style', written(declarations));
    },
    /** @param {string} name */
    removeProperty(name) {
      const old = methods.getPropertyValue(name);
      methods.setProperty(name, '');
      return old;
    },
  };
  return new Proxy(Object.assign(new CSSStyleDeclaration(), methods), {
    get(target, key) {
      if (key === 'cssText') return written(read());
      if (key === 'length') return read().size;
      return typeof key === 'symbol' || key in target
        ? Reflect.get(target, key)
        : methods.getPropertyValue(dashed(key));
    },
    set(_, key, value) {
      if (key === 'cssText') setAttribute(node, 'style', written(declarationsIn(`${value}`)));
      else methods.setProperty(dashed(String(key)), value);
      return true;
    },
  });
}

module.exports = { DOMTokenList, datasetOf, declarationsIn, styleOf };
