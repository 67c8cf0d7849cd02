// Strings and numbers as `inspect` spells them.
'use strict';

/** @type {Record<string, string>} */
const SHORT_ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\' };

/**
 * Escapes control characters, backslashes, lone surrogates and, if it is the delimiter, the single quote.
 * @param {string} text
 * @param {string} delimiter
 */
function escape(text, delimiter) {
  if (!/[^ -&(-[\]-~]/.test(text)) return text;
  return text.replace(/[^ -&(-[\]-~\xa0-\ud7ff\ue000-\u{10ffff}]/gu, (character) => {
    if (character === "'") return delimiter === "'" ? "\\'" : "'";
    const hex = character.charCodeAt(0).toString(16);
    return SHORT_ESCAPES[character] ?? (hex.length > 2 ? `\\u${hex}` : `\\x${hex.toUpperCase().padStart(2, '0')}`);
  });
}

/**
 * Quotes a string with the first delimiter that it does not contain.
 * @param {string} text
 */
function quote(text) {
  let delimiter = "'";
  if (text.includes("'")) {
    if (!text.includes('"')) delimiter = '"';
    else if (!text.includes('`') && !text.includes('${')) delimiter = '`';
  }
  return delimiter + escape(text, delimiter) + delimiter;
}

/**
 * @param {number | bigint} value
 * @param {boolean} separated Whether to group digits with underscores.
 */
function numberText(value, separated) {
  if (Object.is(value, -0)) return separated && !rules.separatorKeepsNegativeZero ? '0' : '-0';
  const text = typeof value === 'bigint' ? `${value}n` : `${value}`;
  if (!separated || text.includes('e')) return text;
  const [whole, fraction] = text.split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+n?$)/g, '_');
  return fraction === undefined ? grouped : `${grouped}.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}`;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count > 1 ? 's' : ''}`;

/** @type {(text: string, style: string) => string} */
const unstyled = (text) => text;

module.exports = { counted, escape, numberText, quote, unstyled };
