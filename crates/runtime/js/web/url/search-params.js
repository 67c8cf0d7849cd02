// `URLSearchParams`.
'use strict';

const { codedError } = require('../errors.js');
const { Slots, expose, inspectCustom, needArguments } = require('../interface.js');
const { percentDecode, percentEncode } = require('./percent.js');

/** @typedef {[name: string, value: string]} Pair */

/** @type {InstanceType<typeof Slots<{ pairs: Pair[], changed?: (query: string) => void }>>} */
const slots = new Slots('URLSearchParams');

/** @type {(value: unknown) => string} */
function textOf(value) {
  if (typeof value === 'symbol') throw new TypeError('Cannot convert a Symbol value to a string');
  return binding('values').wellFormed(`${value}`);
}

/** @type {(text: string) => string} */
const encode = (text) => percentEncode(encodeURIComponent(text), /[!'()~]/g).replaceAll('%20', '+');

/**
 * @param {string} query With or without its `?`.
 * @returns {Pair[]}
 */
function parsePairs(query) {
  const fields = query.replace(/^\?/, '').replaceAll('+', ' ').split('&');
  return fields.filter(Boolean).map((field) => {
    const [name, ...value] = field.split('=');
    return [percentDecode(name), percentDecode(value.join('='))];
  });
}

/**
 * @param {any} source
 * @returns {Pair[]}
 */
function pairsOf(source) {
  if (Object(source) !== source) return parsePairs(textOf(source ?? ''));
  return [...(source[Symbol.iterator] ? source : Object.entries(source))].map((entry) => {
    const pair = Object(entry) === entry && entry[Symbol.iterator] ? [...entry] : [];
    if (pair.length === 2) return [textOf(pair[0]), textOf(pair[1])];
    throw codedError(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
  });
}

/** @type {(params: URLSearchParams, edit: (pairs: Pair[]) => Pair[]) => void} */
function update(params, edit) {
  const state = slots.of(params);
  state.pairs = edit(state.pairs);
  state.changed?.(serialize(state.pairs));
}

/** @type {(pairs: Pair[]) => string} */
const serialize = (pairs) => pairs.map((pair) => pair.map(encode).join('=')).join('&');

/** @type {(name: unknown, value?: unknown) => (pair: Pair) => boolean} */
function matcher(name, value) {
  const wantedName = textOf(name);
  const wantedValue = value === undefined || !rules.searchParamsMatchValues ? undefined : textOf(value);
  return (pair) => pair[0] === wantedName && pair[1] === (wantedValue ?? pair[1]);
}

/** @type {(params: unknown, given: number, ...names: string[]) => void} */
function checkCall(params, given, ...names) {
  slots.of(params);
  needArguments(given, ...names);
}

/** A live view: it sees what is added while it is in use. */
class Cursor {
  #params;
  #pick;
  #index = 0;

  /**
   * @param {URLSearchParams} params
   * @param {(pair: Pair) => unknown} pick
   */
  constructor(params, pick) {
    slots.of(params);
    this.#params = params;
    this.#pick = pick;
  }

  next() {
    if (!(#params in Object(this))) new Slots('URLSearchParamsIterator').of(this);
    const pair = slots.of(this.#params).pairs[this.#index];
    if (!pair) return { value: undefined, done: true };
    this.#index++;
    return { value: this.#pick(pair), done: false };
  }

  /** @type {InspectHook} */
  [inspectCustom](_, options, inspect) {
    const rest = slots.of(this.#params).pairs.slice(this.#index);
    const items = rest.map((pair) => inspect(this.#pick(pair), options));
    const broken = inspect(rest.map(this.#pick), options).includes('\n');
    return `URLSearchParams Iterator {${broken ? `\n  ${items.join(',\n  ')}` : ` ${items.join(', ')}`} }`;
  }
}
Object.setPrototypeOf(Cursor.prototype, Object.getPrototypeOf(Object.getPrototypeOf([].values())));
Object.defineProperty(Cursor.prototype, Symbol.toStringTag, { value: 'URLSearchParams Iterator' });

class URLSearchParams {
  /** @param {unknown} [source] */
  constructor(source = undefined) {
    slots.set(this, { pairs: pairsOf(source) });
  }

  get size() {
    return slots.of(this).pairs.length;
  }

  /** @type {(name: unknown, value: unknown) => void} */
  append(name, value) {
    checkCall(this, arguments.length, 'name', 'value');
    update(this, (pairs) => [...pairs, [textOf(name), textOf(value)]]);
  }

  /** @type {(name: unknown, value?: unknown) => void} */
  delete(name, value = undefined) {
    checkCall(this, arguments.length, 'name');
    const matches = matcher(name, value);
    update(this, (pairs) => pairs.filter((pair) => !matches(pair)));
  }

  /** @param {unknown} name */
  get(name) {
    checkCall(this, arguments.length, 'name');
    return slots.of(this).pairs.find(matcher(name))?.[1] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    checkCall(this, arguments.length, 'name');
    const matching = slots.of(this).pairs.filter(matcher(name));
    return matching.map((pair) => pair[1]);
  }

  /** @type {(name: unknown, value?: unknown) => boolean} */
  has(name, value = undefined) {
    checkCall(this, arguments.length, 'name');
    return slots.of(this).pairs.some(matcher(name, value));
  }

  /** @type {(name: unknown, value: unknown) => void} */
  set(name, value) {
    checkCall(this, arguments.length, 'name', 'value');
    update(this, (pairs) => {
      const first = pairs.findIndex(matcher(name));
      const others = pairs.filter((pair) => !matcher(name)(pair));
      others.splice(first < 0 ? others.length : first, 0, [textOf(name), textOf(value)]);
      return others;
    });
  }

  sort() {
    update(this, (pairs) => pairs.sort(([left], [right]) => Number(left > right) - Number(left < right)));
  }

  entries() {
    return new Cursor(this, (pair) => [...pair]);
  }

  /** @type {(callback: Function, receiver?: unknown) => void} */
  forEach(callback, receiver = undefined) {
    slots.of(this);
    require('../errors.js').checkType(callback, 'function', 'callback');
    for (let index = 0, pair; (pair = slots.of(this).pairs[index]); index++)
      callback.call(receiver, pair[1], pair[0], this);
  }

  keys() {
    return new Cursor(this, (pair) => pair[0]);
  }

  values() {
    return new Cursor(this, (pair) => pair[1]);
  }

  toString() {
    return serialize(slots.of(this).pairs);
  }

  /** @type {InspectHook} */
  [inspectCustom](depth, options, inspect) {
    if (depth !== null && depth < 0) return options.stylize('[Object]', 'special');
    const { stripTerminalCodes } = require('../inspect/terminal.js');
    const items = slots.of(this).pairs.map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
    const { name } = this.constructor;
    if (stripTerminalCodes(items.join(', ')).length > options.breakLength)
      return `${name} {\n  ${items.join(',\n  ')} }`;
    return items.length > 0 ? `${name} { ${items.join(', ')} }` : `${name} {}`;
  }
}
expose(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

module.exports = { URLSearchParams, parsePairs, slots };
