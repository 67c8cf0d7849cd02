// `querystring`.
'use strict';

const { percentDecode } = require('../../web/url/percent.js');

/** @typedef {(text: string) => string} Coder */

/** @param {unknown} value */
function escape(value) {
  const text = `${value}`;
  if (text !== binding('values').wellFormed(text))
    throw require('../../web/errors.js').codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
  return encodeURIComponent(text);
}

/** @type {(text: string) => string} */
const unescape = (text) => percentDecode(`${text}`);

/** @type {(value: unknown) => string} */
const fieldText = (value) =>
  ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? `${value}` : '';

/** @type {(fields: any, separator?: string, equals?: string, options?: { encodeURIComponent?: Coder }) => string} */
function stringify(fields, separator, equals, options) {
  if (typeof fields !== 'object' || fields === null) return '';
  const encode = options?.encodeURIComponent ?? querystring.escape;
  return Object.entries(fields)
    .flatMap(([name, values]) =>
      (Array.isArray(values) ? values : [values]).map(
        (value) => encode(name) + (equals || '=') + encode(fieldText(value)),
      ),
    )
    .join(separator || '&');
}

/**
 * @param {unknown} text
 * @param {string} [separator]
 * @param {string} [equals]
 * @param {{ maxKeys?: number, decodeURIComponent?: Coder }} [options]
 */
function parse(text, separator, equals, options) {
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : 1000;
  const custom = options?.decodeURIComponent;
  /** @type {Record<string, string | string[]>} */
  const fields = Object.create(null);
  if (typeof text !== 'string') return fields;
  /** @type {Coder} */
  const decode = (part) => {
    if (!custom || part === '') return querystring.unescape(part.replaceAll('+', ' '));
    try {
      return custom(part.replaceAll('+', '%20'));
    } catch {
      return unescape(part.replaceAll('+', ' '));
    }
  };
  for (const pair of text.split(separator || '&', maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined)) {
    if (pair === '') continue;
    const [head, ...tail] = pair.split(equals || '=');
    const [name, value] = [decode(head), decode(tail.join(equals || '='))];
    fields[name] = name in fields ? [fields[name], value].flat() : value;
  }
  return fields;
}

const querystring = { unescape, escape, stringify, encode: stringify, parse, decode: parse };
require('../../language/unmodelled.js').refuseCalls(querystring, 'querystring', ['unescapeBuffer']);

module.exports = querystring;
