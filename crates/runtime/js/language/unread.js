// Proves from the program's text that it cannot see a value, which then need not be computed.
'use strict';

const sourceOf = Function.prototype.toString;

/** A head whose parameters are plain names: no defaults, patterns, rest parameter or comments. */
const PLAIN_HEAD = /^(?:[\w$\s*]*\(([\w$\s,]*)\)|(?:async\s+)?([\w$]+)\s*=>)/;
const INDIRECT_ACCESS = /\barguments\b|\beval\b|\\u|\[native code\]/;

/**
 * Whether `callback` provably ignores its arguments from index `first` on. When in doubt, it does not.
 * @type {(callback: Function, first: number) => boolean}
 */
function ignoresArguments(callback, first) {
  const source = sourceOf.call(callback);
  const head = PLAIN_HEAD.exec(source);
  if (!head || INDIRECT_ACCESS.test(source)) return false;
  const words = new Set(source.slice(head[0].length).match(/[\w$]+/g));
  const parameters = (head[1] ?? head[2]).split(',').slice(first);
  return parameters.every((name) => !words.has(name.trim()));
}

/**
 * Whether a statement is provably nothing but one call of the function `name`. When in doubt, it is not.
 * @param {string} name
 * @param {[string, string]} [statement] The text before the statement, and its own.
 */
function discardsResult(name, [before, text] = ['', '']) {
  if (!new RegExp(`^([\\w$]+\\.)?${name}\\([^()]*\\)\\s*;?$`).test(text)) return false;
  // An arrow function's expression counts as a statement too, and is returned.
  const arrow = before.lastIndexOf('=>');
  return text.endsWith(';') || arrow < 0 || /^=>\s*\{/.test(before.slice(arrow));
}

module.exports = { discardsResult, ignoresArguments };
