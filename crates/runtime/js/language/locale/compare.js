// Sorts text as ICU does for English, as far as ASCII and accented Latin letters go.
'use strict';

const { checkedOptions } = require('./options.js');

const { refuse } = binding('host');
const ORDER = '\t\n\v\f\r _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz';
const MODELLED = { numeric: [true, false], sensitivity: ['base', 'accent', 'case', 'variant'], usage: ['sort'] };
const ACCENTS = /(?<=[a-z])[\u0300-\u030c\u0327\u0328]+/gi;

/** @type {(left: (number | bigint)[], right: (number | bigint)[]) => number} */
function compareLists(left, right) {
  const at = left.findIndex((weight, index) => weight !== right[index]);
  if (at < 0 || at >= right.length) return Math.sign(left.length - right.length);
  return left[at] < right[at] ? -1 : 1;
}

/** @type {(api: string, locales: unknown, options: unknown) => (left: string, right: string) => number} */
function comparer(api, locales, options) {
  const given = checkedOptions(api, locales, options, MODELLED, ['caseFirst', 'ignorePunctuation', 'collation']);
  const { numeric = false, sensitivity = 'variant' } = given;

  /** @param {string} text Decomposed. */
  function weigh(text) {
    const units = text.replace(ACCENTS, '').match(numeric ? /\d+|[^]/gu : /[^]/gu) ?? [];
    const letters = units.flatMap((unit) => {
      if (numeric && /\d/.test(unit)) return [ORDER.indexOf('0'), BigInt(unit)];
      const rank = ORDER.indexOf(unit.toLowerCase());
      return rank >= 0 ? [rank] : refuse(`${api} of text with "${unit}"`);
    });
    const capitals = units.map((unit) => Number(unit !== unit.toLowerCase()));
    const accents = (text.match(/[a-z][\u0300-\u036f]*/gi) ?? []).map((letter) => letter.slice(1));
    return { letters, capitals, accents };
  }

  return (left, right) => {
    if (left === right) return 0;
    const [first, second] = [weigh(left.normalize('NFD')), weigh(right.normalize('NFD'))];
    const byLetter = compareLists(first.letters, second.letters);
    if (byLetter !== 0 || sensitivity === 'base') return byLetter;
    const at = sensitivity === 'case' ? -1 : first.accents.findIndex((marks, index) => marks !== second.accents[index]);
    if (at < 0) return sensitivity === 'accent' ? 0 : compareLists(first.capitals, second.capitals);
    if (first.accents[at] && second.accents[at]) refuse(`${api} of words that differ only in which accent they have`);
    return first.accents[at] ? 1 : -1;
  };
}

module.exports = { comparer };
