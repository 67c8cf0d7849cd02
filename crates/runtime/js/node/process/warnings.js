// `process.emitWarning`, and the listener that prints a warning.
'use strict';

const { checkType, invalidArgType } = require('../../web/errors.js');
const { tick } = require('../loop.js');
const stdio = require('../stdio.js');
const { PID, current } = require('./current.js');

let hintGiven = false;

/**
 * The arguments after the warning are `options`, or `type`, `code` and `ctor`, where `ctor` may come early.
 * @type {(second: any, third: any) => { type?: string, code?: string, detail?: unknown }}
 */
function readOptions(second, third) {
  if (typeof second === 'function') return {};
  const given = typeof second === 'object' && second !== null && !Array.isArray(second);
  const type = given ? second.type || undefined : second;
  const code = given ? second.code : third;
  if (type !== undefined) checkType(type, 'string', 'type');
  if (typeof code === 'function') return { type };
  if (code !== undefined) checkType(code, 'string', 'code');
  return { type, code, detail: given ? second.detail : undefined };
}

/** @type {(warning: any, second?: unknown, third?: unknown) => void} */
function emitWarning(warning, second, third) {
  const { type, code, detail } = readOptions(second, third);
  if (typeof warning === 'string') {
    warning = Object.assign(new Error(warning), { name: type || 'Warning' });
    warning.stack = String(warning.stack).replace(/^Error/, () => warning.name);
    if (code !== undefined) warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
  } else if (!(warning instanceof Error)) {
    throw invalidArgType('warning', 'of type string or an instance of Error', warning);
  }
  const deprecation = warning.name === 'DeprecationWarning';
  if (deprecation && current.process?.noDeprecation) return;
  const fatal = deprecation && current.process?.throwDeprecation;
  tick('process.emitWarning', () => {
    if (fatal) throw warning;
    if (current.process) current.process.emit('warning', warning);
    else printWarning(warning);
  });
}

/** @param {any} warning */
function printWarning(warning) {
  if (!(warning instanceof Error)) return;
  const { name, code, detail, stack } = /** @type {any} */ (warning);
  const deprecation = name === 'DeprecationWarning';
  if (deprecation && current.process?.noDeprecation) return;
  const traced = current.process?.traceProcessWarnings || (deprecation && current.process?.traceDeprecation);
  const summary = typeof warning.toString === 'function' ? warning.toString() : Error.prototype.toString.call(warning);
  const lines = [`(node:${PID}) ${code ? `[${code}] ` : ''}${(traced && stack) || summary}`];
  if (typeof detail === 'string') lines.push(detail);
  if (!traced && !hintGiven) {
    hintGiven = true;
    const flag = deprecation ? '--trace-deprecation' : '--trace-warnings';
    lines.push(`(Use \`node ${flag} ...\` to show where the warning was created)`);
  }
  stdio.write(2, `${lines.join('\n')}\n`);
}

/**
 * A warning of Node's own. It goes through `process.emitWarning`, which the program may have replaced.
 * @param {[warning: string | Error, type?: string, code?: string]} args
 */
function warn(...args) {
  if (current.process) current.process.emitWarning(...args);
  else emitWarning(...args);
}

module.exports = { emitWarning, printWarning, warn };
