// The report as a tree with marks, which Node calls `spec`.
'use strict';

const { inspect } = require('../../web/inspect.js');

/** @param {number} depth */
const indent = (depth) => '  '.repeat(depth);

/** @param {import('./test.js').AnyTest} test */
function line({ name, skip, todo, error, duration, declared }) {
  const failedMark = todo ? '⚠' : '✖';
  const mark = error ? failedMark : '✔';
  const [reason, word] = skip ? [skip, 'SKIP'] : todo ? [todo, 'TODO'] : [declared.expectFailure, 'EXPECTED FAILURE'];
  const remark = reason ? ` # ${typeof reason === 'string' ? reason : word}` : '';
  return `${skip ? '﹣' : mark} ${name}${duration ? ` (${+duration.toFixed(6)}ms)` : ''}${remark}\n`;
}

/** @param {import('./report.js').Result} result */
function describeFailure({ test, place }) {
  const cause = inspect(test.error?.cause, { breakLength: Infinity }).replace(/^/gm, indent(1));
  return `\ntest at ${place().name}\n${line(test)}${cause}\n`;
}

/** @type {import('./report.js').Format} */
module.exports = {
  opening: '',
  heading: (test, depth) => `${indent(depth)}▶ ${test.name}\n`,
  result: ({ test, depth }) => indent(depth) + line(test),
  note: (text, depth) => `${indent(depth)}ℹ ${text}\n`,
  end: () => '',
  recap: (failures) => (failures.length > 0 ? `\n✖ failing tests:\n${failures.map(describeFailure).join('')}` : ''),
};
