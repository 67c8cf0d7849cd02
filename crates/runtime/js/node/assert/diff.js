// The difference between two printed values, in each of the two ways that Node has shown it.
'use strict';

/** @typedef {[mark: ' ' | '+' | '-', text: string]} Line */

/** @type {(left: string, right: string) => boolean} */
const sameButForComma = (left, right) => left === right || `${left},` === right || left === `${right},`;

/**
 * A shortest edit script, by Myers' algorithm. Each candidate remembers its lines as a linked list.
 * @param {string[]} actual
 * @param {string[]} expected
 * @param {boolean} ignoresCommas
 */
function shortestEdit(actual, expected, ignoresCommas) {
  /** @typedef {{ x: number, y: number, line?: Line, before?: Path }} Path */
  /** @param {Path} path */
  function slide(path) {
    for (let { x, y } = path; x < actual.length && y < expected.length; x++, y++) {
      if (ignoresCommas ? !sameButForComma(actual[x], expected[y]) : actual[x] !== expected[y]) break;
      path = { x: x + 1, y: y + 1, line: [' ', actual[x].endsWith(',') ? actual[x] : expected[y]], before: path };
    }
    return path;
  }
  let front = [slide({ x: 0, y: 0 })];
  /** @type {Path | undefined} */
  let end;
  while (!(end = front.find(({ x, y }) => x >= actual.length && y >= expected.length))) {
    const last = front;
    front = Array.from({ length: last.length + 1 }, (_, diagonal) => {
      const [low, high] = [last[diagonal - 1], last[diagonal]];
      return !low || (high && low.x < high.x)
        ? slide({ x: high.x, y: high.y + 1, line: ['-', expected[high.y]], before: high })
        : slide({ x: low.x + 1, y: low.y, line: ['+', actual[low.x]], before: low });
    });
  }
  /** @type {Line[]} */
  const lines = [];
  for (; end?.line; end = end.before) lines.push(end.line);
  return lines.reverse();
}

/**
 * Splits lines into runs that are all unchanged or all changed.
 * @param {Line[]} lines
 */
function runsOf(lines) {
  /** @type {{ same: boolean, texts: string[] }[]} */
  const runs = [];
  for (const [mark, text] of lines) {
    if (runs.at(-1)?.same !== (mark === ' ')) runs.push({ same: mark === ' ', texts: [] });
    runs[runs.length - 1].texts.push(`${mark} ${text}`);
  }
  return runs;
}

const GAP = '...';

/** @type {(texts: string[], head: number, tail: number) => string[]} */
const elided = (texts, head, tail) =>
  texts.length > head + tail + 1 ? [...texts.slice(0, head), GAP, ...texts.slice(-tail)] : texts;

/**
 * The newer form: a shortest edit, with long unchanged runs cut.
 * @type {(actual: string[], expected: string[], ignoresCommas: boolean) => string}
 */
function editDiff(actual, expected, ignoresCommas) {
  const runs = runsOf(shortestEdit(actual, expected, ignoresCommas));
  const shown = runs.flatMap(({ same, texts }, index) => {
    if (!same) return texts;
    return index === runs.length - 1 ? texts.slice(0, 5) : elided(texts, 5, 1);
  });
  return `${shown.includes(GAP) ? '\n... Skipped lines' : ''}\n\n${shown.join('\n').trimEnd()}\n`;
}

/**
 * The older form: after the common ending is set aside, lines are compared by position.
 * @type {(actual: string[], expected: string[]) => string}
 */
function positionalDiff(actual, expected) {
  let common = 0;
  while (common < Math.min(actual.length, expected.length) && actual.at(-1 - common) === expected.at(-1 - common))
    common++;
  const [left, right] = [actual, expected].map((lines) => lines.slice(0, lines.length - common));
  /** @type {Line[]} */
  const lines = [];
  for (let at = 0; at < left.length || at < right.length; at++) {
    if (at < left.length && at < right.length && sameButForComma(left[at], right[at])) {
      lines.push([' ', left[at].length > right[at].length ? left[at] : right[at]]);
      continue;
    }
    if (at < left.length) lines.push(['+', left[at]]);
    if (at < right.length) lines.push(['-', right[at]]);
  }
  const runs = runsOf(lines);
  const shown = runs.flatMap(({ same, texts }, index) => {
    if (same) return index === runs.length - 1 ? texts.slice(0, 2) : elided(texts, 2, 2);
    return ['+', '-'].flatMap((mark) => texts.filter((text) => text[0] === mark));
  });
  if (shown.length > 50) binding('host').refuse("this version's assertion message for over 50 lines of differences");
  const ending = actual.slice(left.length).map((text) => `  ${text}`);
  shown.push(...(ending.length > 4 ? [ending[0], GAP, ...ending.slice(-3)] : ending));
  return `${shown.includes(GAP) ? ' ... Lines skipped' : ''}\n\n${shown.join('\n')}`;
}

module.exports = { editDiff, positionalDiff };
