// `Headers`.
'use strict';

const { isToken } = require('../token.js');
const { nameAndPrint } = require('./shared.js');

/** Each instance's fields by lower-case name, in order of arrival. @type {WeakMap<object, Fields>} */
const tables = new WeakMap();
const frozen = new WeakSet();

/** @typedef {Map<string, { name: string, values: string[] }>} Fields */

/** @param {Headers} headers */
function tableOf(headers) {
  const table = tables.get(headers);
  if (!table) throw new TypeError('Illegal invocation');
  return table;
}

/** @type {(method: string, name: unknown) => string} */
function keyOf(method, name) {
  if (!isToken(String(name))) throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
  return String(name).toLowerCase();
}

/** @type {(method: string, value: unknown) => string} */
function cleanValue(method, value) {
  const text = String(value).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  const wide = String(value).search(/[\u0100-\uffff]/);
  if (wide >= 0) {
    const detail = `index ${wide} has a value of ${String(value).charCodeAt(wide)} which is greater than 255.`;
    throw new TypeError(`Cannot convert argument to a ByteString because the character at ${detail}`);
  }
  if (/[\0\r\n]/.test(text)) throw new TypeError(`Headers.${method}: "${text}" is an invalid header value.`);
  return text;
}

/** @param {Headers} headers */
function editable(headers) {
  if (frozen.has(headers)) throw new TypeError('immutable');
  return tableOf(headers);
}

/** @type {(key: string, values: string[]) => string} */
const join = (key, values) => values.join(key === 'cookie' ? '; ' : ', ');

class Headers {
  /** @param {any} [init] */
  constructor(init = {}) {
    tables.set(this, new Map());
    if (init === null || typeof init !== 'object')
      require('../../language/unmodelled.js').refuse(`new Headers(${String(init)})`);
    const pairs = init[Symbol.iterator] ? init : Object.entries(init);
    for (const pair of tables.has(init) ? fieldsOf(init, true) : pairs) {
      if (pair.length !== 2) {
        throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
      }
      this.append(pair[0], pair[1]);
    }
  }

  /** @type {(name: string, value: unknown) => void} */
  append(name, value) {
    const [key, text] = [keyOf('append', name), cleanValue('append', value)];
    const table = editable(this);
    if (!table.get(key)?.values.push(text)) table.set(key, { name: String(name), values: [text] });
  }

  /** @type {(name: string, value: unknown) => void} */
  set(name, value) {
    const [key, text] = [keyOf('set', name), cleanValue('set', value)];
    editable(this).set(key, { name: String(name), values: [text] });
  }

  /** @param {string} name */
  delete(name) {
    editable(this).delete(keyOf('delete', name));
  }

  /** @param {string} name */
  get(name) {
    const key = keyOf('get', name);
    const field = tableOf(this).get(key);
    return field ? join(key, field.values) : null;
  }

  /** @param {string} name */
  has(name) {
    return tableOf(this).has(keyOf('has', name));
  }

  getSetCookie() {
    return [...(tableOf(this).get('set-cookie')?.values ?? [])];
  }

  entries() {
    return sorted(this).values();
  }

  keys() {
    return sorted(this)
      .map(([key]) => key)
      .values();
  }

  values() {
    return sorted(this)
      .map(([, value]) => value)
      .values();
  }

  /** @type {(callback: (value: string, key: string, headers: Headers) => void, self?: unknown) => void} */
  forEach(callback, self) {
    for (const [key, value] of sorted(this)) callback.call(self, value, key, this);
  }

  [Symbol.iterator]() {
    return this.entries();
  }
}

/**
 * The fields in order of arrival, with their names as they were given.
 * @type {(headers: Headers, cookiesApart?: boolean) => [string, string][]}
 */
function fieldsOf(headers, cookiesApart = false) {
  return [...tableOf(headers)].flatMap(([key, { name, values }]) => {
    const lines = cookiesApart && key === 'set-cookie' ? values : [join(key, values)];
    return lines.map((line) => /** @type {[string, string]} */ ([name, line]));
  });
}

/** @param {Headers} headers */
function sorted(headers) {
  const pairs = fieldsOf(headers, true).map(([name, value]) => [name.toLowerCase(), value]);
  return pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
}

/**
 * Headers that came from the network, which cannot be changed.
 * @param {[string, string][]} fields
 */
function receivedHeaders(fields) {
  const headers = new Headers(fields.map(([name, value]) => [name.toLowerCase(), value]));
  frozen.add(headers);
  return headers;
}

nameAndPrint(Headers, (headers) => Object.fromEntries(fieldsOf(headers)));

/** @typedef {Headers} HeaderList */

module.exports = { Headers, fieldsOf, receivedHeaders };
