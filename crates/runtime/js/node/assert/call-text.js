// The source text of the call that failed, which `assert.ok` quotes.
'use strict';

/**
 * @param {string} source
 * @param {number} from
 */
function endOfCall(source, from) {
  const token = /[()]|(["'`])(?:\\[^]|(?!\1)[^\\])*\1|\/\/.*|\/\*[^]*?\*\/|\\[^]/g;
  token.lastIndex = from;
  let depth = 0;
  for (let match; (match = token.exec(source));) {
    if (match[0] === '(') depth++;
    else if (match[0] === ')' && --depth <= 0) return token.lastIndex;
  }
  return source.length;
}

/**
 * @param {Function} callee
 * @returns {string | undefined} Nothing if the caller is not in the program's files.
 */
function callText(callee) {
  const site = { stack: '' };
  Error.captureStackTrace(site, callee);
  const [, path, line, column] =
    /^ {4}at .*?(?:file:\/\/)?(\/.+):(\d+):(\d+)\)?$/.exec(site.stack.split('\n')[1]) ?? [];
  const source = path && (binding('source').textOf(path) ?? binding('source').textOf(`file://${path}`));
  if (!source) return undefined;

  const rest = source.split(/\r?\n/).slice(Number(line) - 1);
  const start = rest[0].slice(0, Number(column) - 1).replace(/[\w$.]+$/, '').length;
  const text = rules.assertQuotesOneLine ? rest[0] : rest.join('\n');
  const lines = text.slice(start, endOfCall(text, start)).split('\n');
  // Later lines lose the indentation of the first.
  return lines
    .map((each, index) => (index === 0 ? each : each.replace(new RegExp(`^[ \\t]{0,${start}}`), '')))
    .join('\n  ');
}

module.exports = { callText };
