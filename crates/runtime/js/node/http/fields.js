// Header fields: checking them, writing them and folding repeats.
'use strict';

const { codedError, invalidArgValue } = require('../../web/errors.js');
const { isToken } = require('../../web/token.js');

/** @typedef {[name: string, value: any]} Field */

const FORBIDDEN_IN_VALUE = /[^\t\x20-\x7e\x80-\xff]/;

/** Of these, `message.headers` keeps only the first. */
const SINGLE_VALUED = new Set([
  'age',
  'authorization',
  'content-length',
  'content-type',
  'etag',
  'expires',
  'from',
  'host',
  'if-modified-since',
  'if-unmodified-since',
  'last-modified',
  'location',
  'max-forwards',
  'proxy-authorization',
  'referer',
  'retry-after',
  'server',
  'user-agent',
]);

/** @type {(name: unknown, label?: string) => void} */
function validateHeaderName(name, label = 'Header name') {
  if (!isToken(name))
    throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

/** @type {(text: unknown, what: string) => void} */
function checkCharacters(text, what) {
  if (FORBIDDEN_IN_VALUE.test(String(text)))
    throw codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${what}`);
}

/** @type {(name: string, value: unknown) => void} */
function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  checkCharacters(value, `header content ["${name}"]`);
}

/**
 * @param {any[]} flat Names and values in turn.
 * @returns {Field[]}
 */
const pairUp = (flat) => Array.from({ length: flat.length / 2 }, (_, index) => [flat[2 * index], flat[2 * index + 1]]);

/**
 * Reads and checks headers given as an object, as pairs, or as names and values in turn.
 * @param {any} headers
 * @returns {Field[]}
 */
function readFields(headers) {
  const flat = Array.isArray(headers) && !Array.isArray(headers[0]);
  if (flat && headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
  const listed = Array.isArray(headers) ? headers : Object.entries(headers ?? {});
  const fields = flat ? pairUp(headers) : listed;
  for (const [name, value] of fields) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  }
  return fields;
}

/**
 * An array becomes one line for each item, except that cookies share a line.
 * @param {Field[]} fields
 */
function writeFields(fields) {
  let text = '';
  for (const [name, value] of fields) {
    const values = Array.isArray(value) ? value : [value];
    for (const item of /^cookie$/i.test(name) ? [values.join('; ')] : values) text += `${name}: ${item}\r\n`;
  }
  return text;
}

/**
 * The values of the fields with a lower-case name, joined. Undefined if there are none.
 * @type {(fields: Field[], name: string) => string | undefined}
 */
function fieldValue(fields, name) {
  const found = fields.filter((field) => field[0].toLowerCase() === name);
  return found.length === 0 ? undefined : found.map((field) => field[1]).join(', ');
}

/** @type {(list: string | undefined, word: string) => boolean} */
const lists = (list, word) =>
  list !== undefined &&
  list
    .toLowerCase()
    .split(/\s*,\s*/)
    .includes(word);

/**
 * Raw headers as `message.headers` has them.
 * @type {(raw: string[], joinsAll: boolean) => Record<string, any>}
 */
function fold(raw, joinsAll) {
  /** @type {Record<string, any>} */
  const folded = {};
  for (const [name, values] of Object.entries(group(raw))) {
    if (name === 'set-cookie') folded[name] = values;
    else if (SINGLE_VALUED.has(name) && !joinsAll) folded[name] = values[0];
    else folded[name] = values.join(name === 'cookie' ? '; ' : ', ');
  }
  return folded;
}

/**
 * Raw headers as `message.headersDistinct` has them.
 * @type {(raw: string[]) => Record<string, string[]>}
 */
function group(raw) {
  const groups = Object.create(null);
  for (const [name, value] of pairUp(raw)) (groups[name.toLowerCase()] ??= []).push(value);
  return groups;
}

/**
 * The milliseconds that a `Keep-Alive` header promises, if it does.
 * @param {string | undefined} value
 */
function keepAliveHint(value) {
  const seconds = /^timeout=(\d+)/.exec(value ?? '')?.[1];
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}

module.exports = {
  checkCharacters,
  fieldValue,
  fold,
  group,
  keepAliveHint,
  lists,
  pairUp,
  readFields,
  validateHeaderName,
  validateHeaderValue,
  writeFields,
};
