// The report in the Test Anything Protocol.
'use strict';

const { inspect } = require('../../web/inspect.js');

/** @param {number} depth */
const indent = (depth) => '    '.repeat(depth);

/** @param {string} text */
const escape = (text) => text.replace(/[\\#]/g, '\\$&').replace(/\n/g, '\\n');

/**
 * The lines of one field of YAML.
 * @type {(key: string, value: unknown, depth?: number) => string[]}
 */
function field(key, value, depth = 0) {
  if (value === undefined) return [];
  if (value === null) return [`${key}: ~`];
  if (typeof value === 'string' && (value.includes('\n') || key === 'stack')) {
    return [`${key}: |-`, ...value.split('\n').map((line) => `  ${line}`)];
  }
  if (typeof value !== 'object' || depth > 8) return [`${key}: ${inspect(value, { breakLength: Infinity })}`];
  const inner = Object.entries(value).flatMap(([name, item]) => field(name, item, depth + 1));
  return [`${key}:`, ...inner.map((line) => `  ${line}`)];
}

/** @param {import('./attempt.js').Failure} error */
function fieldsOfFailure({ failureType, message, cause, code }) {
  if (!(cause instanceof Error)) return { failureType, error: message, code };
  const thrown = /** @type {any} */ (cause);
  const frames = String(thrown.stack).match(/(?<=^ +at ).*/gm);
  return {
    failureType,
    error: thrown.message,
    code: thrown.code ?? code,
    name: thrown.name === 'Error' ? undefined : thrown.name,
    ...('expected' in thrown && { expected: thrown.expected, actual: thrown.actual, operator: thrown.operator }),
    stack: frames?.join('\n'),
  };
}

/** @type {import('./report.js').Format['heading']} */
const heading = (test, depth) => `${indent(depth)}# Subtest: ${escape(test.name)}\n`;

/** @param {import('./report.js').Result} result */
function result({ test, depth, number, subtests, place }) {
  const [reason, word] = test.skip ? [test.skip, 'SKIP'] : [test.todo, 'TODO'];
  const remark = reason ? ` # ${word}${typeof reason === 'string' ? ` ${escape(reason)}` : ''}` : '';
  const fields = {
    duration_ms: +test.duration.toFixed(6),
    type: test.kind === 'suite' || rules.tapNamesEveryKind ? test.kind : undefined,
    ...(test.error && { location: place().path, ...fieldsOfFailure(test.error) }),
  };
  const details = ['---', ...Object.entries(fields).flatMap(([key, value]) => field(key, value)), '...'];
  const verdict = `${test.error ? 'not ok' : 'ok'} ${number} - ${escape(test.name)}${remark}`;
  const lines = [verdict, ...details.map((line) => `  ${line}`)].map((line) => `${indent(depth)}${line}\n`);
  return (subtests > 0 ? `${indent(depth + 1)}1..${subtests}\n` : heading(test, depth)) + lines.join('');
}

/** @type {import('./report.js').Format} */
module.exports = {
  opening: 'TAP version 13\n',
  heading,
  result,
  note: (text, depth) => `${indent(depth)}# ${escape(text)}\n`,
  end: (count) => `1..${count}\n`,
  recap: () => '',
};
