// Percent-encoding.
'use strict';

const { decodeHex, decodeUtf8 } = binding('values');

/**
 * Decodes what it can: a stray `%` stays, and bytes that are not UTF-8 become U+FFFD.
 * @type {(text: string) => string}
 */
const percentDecode = (text) =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => decodeUtf8(decodeHex(run.replaceAll('%', ''))));

/**
 * Escapes the ASCII characters that a global pattern matches.
 * @type {(text: string, pattern: RegExp) => string}
 */
const percentEncode = (text, pattern) =>
  text.replace(pattern, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

module.exports = { percentDecode, percentEncode };
