// The methods of a console. They are bound to it, and those that build on `log` go through a patched `log`.
'use strict';

const { warn } = require('../../language/platform.js').platform;

const { now, spend } = binding('loop');

/** Once the program can reach `inspect.defaultOptions`, even a number may print in its own way. */
const shortcut = { allowed: true };

/**
 * Joins arguments that need neither inspection nor substitution.
 * @param {unknown[]} args
 */
function plainText(args) {
  let text = '';
  for (let index = 0; index < args.length; index++) {
    const value = args[index];
    const plain =
      typeof value === 'string'
        ? index > 0 || args.length === 1 || !value.includes('%')
        : shortcut.allowed &&
          (typeof value === 'number' ? !Object.is(value, -0) : typeof value === 'boolean' || value === undefined);
    if (!plain) return undefined;
    text += index === 0 ? `${value}` : ` ${value}`;
  }
  return text;
}

/** What `console.time` measures of its own work. */
const TIMING_MICROS = 40;

/** @param {number} ms */
function durationText(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, '0');
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${`${minutes % 60}`.padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

/**
 * @param {any} console
 * @param {ConsoleState} state
 */
function createMethods(console, state) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const starts = new Map();

  /** @type {(fd: 1 | 2, args: unknown[]) => string} */
  function format(fd, args) {
    const options = state.options(fd);
    return (options ? undefined : plainText(args)) ?? require('../inspect.js').formatList(options, args);
  }

  /** @type {(fd: 1 | 2, text: string) => void} */
  function print(fd, text) {
    const { indent } = state;
    state.write(fd, `${indent ? indent + text.replaceAll('\n', `\n${indent}`) : text}\n`);
  }

  /** @type {(method: string, label: string, data: unknown[]) => void} */
  function report(method, label, data) {
    const start = starts.get(label);
    if (start === undefined) warn(`No such label '${label}' for console.${method}()`);
    else console.log('%s: %s', label, durationText(now() - start), ...data);
  }

  /** @param {unknown[]} heading */
  function group(heading) {
    if (heading.length > 0) console.log(...heading);
    state.indent += ' '.repeat(state.groupWidth);
  }

  /** @type {Record<string, (...args: any[]) => void>} */
  const methods = {
    log: (...args) => print(1, format(1, args)),
    info: (...args) => print(1, format(1, args)),
    debug: (...args) => print(1, format(1, args)),
    warn: (...args) => print(2, format(2, args)),
    error: (...args) => print(2, format(2, args)),
    dir(value, options) {
      print(1, require('../inspect.js').inspect(value, { customInspect: false, ...state.options(1), ...options }));
    },
    time(label = 'default') {
      if (starts.has(`${label}`)) warn(`Label '${label}' already exists for console.time()`);
      else starts.set(`${label}`, now());
      spend(TIMING_MICROS);
    },
    timeEnd(label = 'default') {
      report('timeEnd', `${label}`, []);
      starts.delete(`${label}`);
    },
    timeLog: (label = 'default', ...data) => report('timeLog', `${label}`, data),
    trace(...args) {
      const site = { name: 'Trace', message: format(2, args), stack: '' };
      Error.captureStackTrace(site, methods.trace);
      console.error(site.stack);
    },
    assert(holds, ...args) {
      if (holds) return;
      if (args.length > 0 && (typeof args[0] === 'string' || !rules.consoleAssertKeepsValues)) {
        console.warn(`Assertion failed: ${args[0]}`, ...args.slice(1));
      } else console.warn('Assertion failed', ...args);
    },
    // Only a terminal is cleared, and the streams are pipes.
    clear() {},
    count(label = 'default') {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      console.log(`${label}: ${count}`);
    },
    countReset(label = 'default') {
      if (!counts.delete(label)) warn(`Count for '${label}' does not exist`);
    },
    group: (...heading) => group(heading),
    groupEnd() {
      state.indent = state.indent.slice(state.groupWidth);
    },
    table: (data, columns) => console.log(require('./table.js').tabulate(data, columns, state.options(1))),
    dirxml: (...args) => print(1, format(1, args)),
    groupCollapsed: (...heading) => group(heading),
  };
  return methods;
}

module.exports = { createMethods, shortcut };
