// Strips the types from a TypeScript file, and reports as Node does on one that cannot be stripped.
'use strict';

const { codedError } = require('../../web/errors.js');
const { nameOf, urlOf } = require('./units.js');

const source = binding('source');

/**
 * The lines of a span with one more on each side. One line is underlined, and of several the first and last are marked.
 * @type {(text: string, span: SourceSpan) => string}
 */
function excerpt(text, { line, column, start, end }) {
  const lines = text.replace(/\r?\n$/, '').split(/\r\n|[\r\n]/);
  const [first, last] = [line - 1, line - 1 + (text.slice(start, end).match(/\r\n|[\r\n]/g)?.length ?? 0)];
  const shown = [];
  for (let at = Math.max(first - 1, 0); at <= last + 1 && at < lines.length; at++) {
    if (first !== last) shown.push(`  ${at === first || at === last ? '>' : ' '} ${lines[at]}`);
    else shown.push(lines[at]);
    if (first === last && at === first) shown.push(' '.repeat(column - 1) + '^'.repeat(Math.max(end - start, 1)));
  }
  return shown.join('\n');
}

/**
 * Gives JavaScript with the same lines and columns. A fault in the entry file ends the run.
 * @type {(path: string, text: string, options: { isEntry: boolean, isModule: boolean }) => string}
 */
function stripTypes(path, text, { isEntry, isModule }) {
  if (path.includes('/node_modules/')) {
    const message = `Stripping types is currently unsupported for files under node_modules, for "${isModule ? urlOf(path) : path}"`;
    throw codedError(Error, 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
  }
  const result = source.stripTypes(text);
  if (result === 'tooDeep') return source.stopAtNesting();
  if ('text' in result) return result.text;

  const [span, message] = 'invalid' in result ? result.invalid : result.unsupported;
  const code = `ERR_${'invalid' in result ? 'INVALID' : 'UNSUPPORTED'}_TYPESCRIPT_SYNTAX`;
  const place = `${isModule || rules.namesTypescriptByUrl ? urlOf(path) : path}:${span.line}\n${excerpt(text, span)}\n`;
  if (isEntry) {
    const report = `${place}\nSyntaxError [${code}]: ${message} {\n  code: '${code}'\n}`;
    require('../crash.js').stopAtFault({ file: nameOf(path), span, message, paste: null }, report);
  }
  const error = codedError(SyntaxError, code, message);
  error.stack = `${place}\n${error.stack}`;
  throw error;
}

module.exports = { stripTypes };
