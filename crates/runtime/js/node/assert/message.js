// The message of a failed comparison.
'use strict';

const { inspect } = require('../../web/inspect.js');
const { editDiff, positionalDiff } = require('./diff.js');

const LEGEND = '+ actual - expected';
const FULLY = {
  compact: false,
  customInspect: false,
  depth: 1000,
  maxArrayLength: Infinity,
  sorted: true,
  getters: true,
};

/** @type {(value: unknown) => string} */
const show = (value) => inspect(value, { ...FULLY, showHidden: false, showProxy: false });
/** @type {(value: unknown) => boolean} */
const isObject = (value) => typeof value === 'object' && value !== null;
/** @type {(text: string, limit: number) => string} */
const clipped = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text);
/** @type {(lines: string[]) => string} */
const firstLines = (lines) => (lines.length > 50 ? [...lines.slice(0, 46), '...'] : lines).join('\n');

/**
 * A stand-in for an error, because stacks would swamp the comparison.
 * @param {Error} error
 * @returns {Error}
 */
function withoutStack(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  if (rules.assertShowsCause && Object.hasOwn(error, 'cause')) {
    Object.defineProperty(copy, 'cause', {
      value: error.cause instanceof Error ? withoutStack(error.cause) : error.cause,
    });
  }
  return Object.defineProperty(copy, 'message', { value: error.message });
}

/**
 * A caret under the first character that differs, if that is not plain to see.
 * @type {(left: string, right: string) => string}
 */
function caret(left, right) {
  let at = 0;
  while (at < left.length && left[at] === right[at]) at++;
  const fits = left.length + right.length <= rules.assertCaretWidth;
  return fits && at > 2 && (rules.assertPointsPastEnd || at < left.length) ? `\n  ${' '.repeat(at)}^` : '';
}

/** @type {(actual: unknown, expected: unknown, operator: string, custom?: unknown) => string} */
function difference(actual, expected, operator, custom) {
  const primitivesApart = rules.assertSetsPrimitivesApart;
  const values = [actual, expected];
  const byReference =
    operator === 'strictEqual' && (values.every(isObject) || values.every((value) => typeof value === 'function'));
  const heading =
    custom ||
    (byReference
      ? 'Expected "actual" to be reference-equal to "expected":'
      : `Expected values to be strictly ${operator === 'strictEqual' ? 'equal' : 'deep-equal'}:`);
  const [left, right] = values.map(show);
  const [leftLines, rightLines] = [left.split('\n'), right.split('\n')];
  const oneLineEach = leftLines.length === 1 && rightLines.length === 1;

  if (oneLineEach && (primitivesApart ? !values.every(isObject) : left !== right)) {
    const quotes = primitivesApart ? 2 * values.filter((value) => typeof value === 'string').length : 0;
    const short = left.length + right.length - quotes <= 12;
    if (short && (primitivesApart || !values.some(isObject)) && !(actual === 0 && expected === 0)) {
      return `${heading}\n\n${left} !== ${right}\n`;
    }
    const pointer = !primitivesApart && (short || byReference) ? '' : caret(left, right);
    return `${heading}\n${LEGEND}\n\n+ ${left}\n- ${right}${pointer}${primitivesApart ? '\n' : ''}`;
  }
  if (left === right) {
    const alike =
      (rules.assertKeepsMessageForAlike && custom) || 'Values have same structure but are not reference-equal:';
    if (!rules.assertSkipsAlikeLines || leftLines.length <= 50) return `${alike}\n\n${firstLines(leftLines)}\n`;
    return `${alike}\n\n... Skipped lines\n${leftLines.slice(0, 50).join('\n')}\n...}\n`;
  }
  const diff = rules.assertShowsShortestEdit
    ? editDiff(leftLines, rightLines, isObject(actual))
    : positionalDiff(leftLines, rightLines);
  return `${heading}\n${LEGEND}${diff}`;
}

/** @type {(actual: unknown, operator: string) => string} */
function unwantedSameness(actual, operator) {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    const wish = Object(actual) === actual ? 'not to be reference-equal to "expected"' : 'to be strictly unequal to';
    heading = `Expected "actual" ${wish}:`;
  }
  const lines = show(actual).split('\n');
  if (lines.length > 1) return `${heading}\n\n${firstLines(lines)}\n`;
  return heading + (lines[0].length > 5 ? '\n\n' : ' ') + lines[0];
}

/** @type {(actual: unknown, expected: unknown, operator: string, custom: unknown) => string} */
function describe(actual, expected, operator, custom) {
  const hasDiff = operator === 'strictEqual' || operator === 'deepStrictEqual';
  if (custom !== undefined && custom !== null && !(hasDiff && rules.assertAddsDiffToMessage)) return String(custom);
  if (hasDiff) return difference(actual, expected, operator, custom);
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') return unwantedSameness(actual, operator);

  const [wholeLeft, wholeRight] = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && wholeLeft === wholeRight) {
    return clipped(`Expected "actual" not to be loosely deep-equal to:\n\n${wholeLeft}`, 1024);
  }
  const [left, right] = [clipped(wholeLeft, 512), clipped(wholeRight, 512)];
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual') return `${left} ${operator} ${right}`;
  const not = operator === 'deepEqual' ? '' : 'not ';
  return `Expected values ${not}to be loosely deep-equal:\n\n${left}\n\nshould ${not}loosely deep-equal\n\n${right}`;
}

module.exports = { describe, withoutStack };
