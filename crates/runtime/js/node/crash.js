// What Node prints when an exception ends the process.
'use strict';

const { originOf, stopIfOutOfStack, throwsOf } = require('../language/stack.js');

const host = binding('host');

/**
 * A place in a file. `text` is the whole file.
 * @typedef {{ id: string, text: string, span: SourceSpan }} Spot
 */

/**
 * Errors that are about a place in the source, not about a throw.
 * @type {WeakMap<object, Spot>}
 */
const spots = new WeakMap();

/**
 * One line that names what was thrown.
 * @param {any} error
 */
function summarise(error) {
  try {
    return String(error).split('\n')[0];
  } catch {
    return 'an exception';
  }
}

/**
 * The file and line, the line itself, and carets under the span.
 * @param {Spot} spot
 */
function pointAt({ id, text, span }) {
  const line = text.split(/\r\n|[\r\n]/)[span.line - 1] ?? '';
  const indent = line.slice(0, span.column - 1).replace(/[^\t]/g, ' ');
  const carets = '^'.repeat(Math.min(Math.max(span.end - span.start, 1), Math.max(line.length - indent.length, 0)));
  return `${id}:${span.line}\n${line}\n${indent}${carets}\n`;
}

/** @type {(site: EngineSite, span: SourceSpan) => Spot} */
function spotOf(site, span) {
  const id = site.getFileName() ?? '';
  return { id, text: binding('source').textOf(id) ?? '', span };
}

/**
 * Where the program made an error.
 * @param {any} error
 */
function madeAt(error) {
  const { placeOf, positionOf } = require('../language/places.js');
  for (const site of require('../language/frames.js').visibleSites(error, originOf(error))) {
    const place = placeOf(site);
    if (place) return spotOf(site, positionOf(site, place));
  }
  return undefined;
}

/**
 * @param {number} site
 * @returns {Spot}
 */
function startOf(site) {
  const { file, span } = binding('source').site(site);
  return { ...require('./modules/units.js').units[file], span: { ...span, end: span.start } };
}

/**
 * The program's last `throw` of a value.
 * @param {unknown} value
 */
function thrownAt(value) {
  const site = throwsOf(value).findLast((statement) => /^throw\b/.test(binding('source').site(statement).label));
  return site === undefined ? undefined : startOf(site);
}

/** @param {any} value */
function show(value) {
  if (Object(value) !== value) {
    return `${String(value)}\n(Use \`node --trace-uncaught ...\` to show where the exception was thrown)`;
  }
  if (spots.has(value)) return String(value);
  try {
    return require('../web/inspect.js').inspect(value, { customInspect: false, depth: 5 });
  } catch {
    return summarise(value);
  }
}

/** @param {string} report */
const print = (report) => host.write(2, `${report}\n\nNode.js v${rules.release}\n`);

/**
 * Prints the error and ends the run.
 * @type {(error: any, code: number, rejection: boolean) => never}
 */
function crash(error, code, rejection) {
  stopIfOutOfStack(error);
  const origin = spots.get(error) ?? madeAt(error);
  const spot = (rejection || spots.has(error) ? undefined : thrownAt(error)) ?? origin;
  const arrow = spot ? pointAt(spot) : '';
  print(error instanceof Error ? `${arrow && `${arrow}\n`}${show(error)}` : `\n${arrow}${show(error)}`);
  const { id, span } = origin ?? spot ?? {};
  return host.crash(code, summarise(error), rejection, id && require('./modules/units.js').nameOf(id), span?.line);
}

/**
 * Ends a run whose entry file does not parse.
 * @type {(fault: SyntaxFault, spot: Spot) => never}
 */
function crashAtSyntax(fault, spot) {
  print(`${pointAt(spot)}\nSyntaxError: ${fault.message}`);
  return binding('source').stopAtSyntaxError(fault);
}

/** What Node says on stderr when the process ends with the entry still waiting. */
function warnOfStuckAwaits() {
  for (const site of binding('source').stuckAwaits()) {
    host.write(2, `Warning: Detected unsettled top-level await at ${pointAt(startOf(site))}\n\n\n`);
  }
}

module.exports = { crash, crashAtSyntax, spots, summarise, warnOfStuckAwaits };
