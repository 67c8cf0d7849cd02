// The bodies of `atob` and `btoa`.
'use strict';

const { codedError } = require('./errors.js');
const { codecOf } = require('./encodings.js');

/** @param {unknown[]} args */
function inputOf(args) {
  if (args.length === 0) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "input" argument must be specified');
  return `${args[0]}`;
}

/** @param {string} message */
function invalid(message) {
  const { DOMException } = require('./dom-exception.js');
  return new DOMException(message, 'InvalidCharacterError');
}

/** @param {unknown[]} args */
function btoa(args) {
  const text = inputOf(args);
  if (/[\u0100-\uffff]/.test(text)) throw invalid('Invalid character');
  return codecOf('base64').decode(codecOf('latin1').encode(text));
}

/** @param {unknown[]} args */
function atob(args) {
  const text = inputOf(args).replace(/[\t\n\f\r ]/g, '');
  const digits = text.length % 4 === 0 ? text.replace(/==?$/, '') : text;
  if (/[^A-Za-z0-9+/]/.test(digits)) throw invalid('Invalid character');
  if (digits.length % 4 === 1) throw invalid('The string to be decoded is not correctly encoded.');
  return codecOf('latin1').decode(codecOf('base64').encode(digits));
}

module.exports = { atob, btoa };
