// What Node prints when an exception ends the process.
'use strict';

const { originOf, stopIfOutOfStack, throwsOf } = require('../language/stack.js');
const { describeEmission } = require('./events/emissions.js');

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

/** What Node last caught and then reported by itself. @type {{ value: unknown } | undefined} */
let caughtByNode;

/** @param {unknown} value */
function noteCaughtByNode(value) {
  caughtByNode = { value };
}

/** What Node's own code has thrown again, so that Node quotes that code. @type {{ value: unknown } | undefined} */
let rethrownByNode;

/** @type {(value: unknown) => never} */
function rethrow(value) {
  rethrownByNode = { value };
  throw value;
}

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

/**
 * Whether one of Node's own functions made the error, as opposed to the program or a built-in of the language.
 * @param {any} error
 */
function isMadeByNode(error) {
  // An assertion takes its own frames off the stack.
  if (Object(error) === error && Object.getOwnPropertyDescriptor(error, 'code')?.value === 'ERR_ASSERTION') return true;
  const maker = originOf(error).find((site) => !site.isNative() && !site.isConstructor());
  return /^hexloop:(node|web)\//.test(maker?.getFileName() ?? '');
}

/**
 * The faulty line of the text that `JSON.parse` was given.
 * @param {any} error
 */
function pointAtJson(error) {
  const fault = error instanceof SyntaxError && require('../language/json-faults.js').parseFaults.get(error);
  if (!fault) return undefined;
  const { text, at } = fault;
  const before = text.slice(0, at).split(/\r\n|[\r\n]/);
  const span = { line: before.length, column: before[before.length - 1].length + 1, start: at, end: at + 1 };
  const excerpt = pointAt({ id: rules.jsonScriptName, text, span });
  // When the text ends too soon there is nothing to point at, and no line of carets.
  return at < text.length ? excerpt : excerpt.replace(/[ \t]*\n$/, '');
}

/**
 * The source that Node quotes above an error. It is empty where Node would quote its own.
 * @type {(error: any, rejection: boolean) => string}
 */
function excerptFor(error, rejection) {
  if (rethrownByNode && rethrownByNode.value === error) return '';
  // V8 forgets where a value was thrown once it is caught. An error still knows where it was made.
  const wasCaught = rejection || (caughtByNode !== undefined && caughtByNode.value === error);
  const spot = spots.get(error) ?? (wasCaught ? undefined : thrownAt(error));
  if (spot) return pointAt(spot);
  const isThrownByEmit = !wasCaught && describeEmission(error) !== undefined;
  if (isThrownByEmit || isMadeByNode(error) || isDomException(error)) return '';
  const origin = madeAt(error);
  return pointAtJson(error) ?? (origin ? pointAt(origin) : '');
}

/** @param {any} value */
function show(value) {
  if (Object(value) !== value) {
    const text = typeof value === 'symbol' ? '' : String(value);
    return `${text}\n(Use \`node --trace-uncaught ...\` to show where the exception was thrown)`;
  }
  if (spots.has(value)) return String(value);
  try {
    const emission = describeEmission(value);
    if (emission) value.stack += `\n${emission}`;
    return require('../web/inspect.js').inspect(value, { customInspect: false, depth: 5 });
  } catch {
    return summarise(value);
  }
}

/** @param {unknown} value */
const isDomException = (value) =>
  value instanceof Error && value instanceof require('../web/dom-exception.js').DOMException;

/** @param {unknown} value */
const isNativeError = (value) => value instanceof Error && (rules.domExceptionIsNativeError || !isDomException(value));

/** @param {string} report */
const print = (report) => host.write(2, `${report}\n\nNode.js v${rules.release}\n`);

/**
 * Prints the error and ends the run.
 * @type {(error: any, code: number, rejection: boolean) => never}
 */
function crash(error, code, rejection) {
  stopIfOutOfStack(error);
  const excerpt = excerptFor(error, rejection);
  if (excerpt === '') print(show(error));
  else print(isNativeError(error) ? `${excerpt}\n${show(error)}` : `\n${excerpt}${show(error)}`);
  const { id, span } = spots.get(error) ?? madeAt(error) ?? (rejection ? undefined : thrownAt(error)) ?? {};
  return host.crash(code, summarise(error), rejection, id && require('./modules/units.js').nameOf(id), span?.line);
}

/**
 * Ends a run whose entry file does not parse.
 * @type {(fault: SyntaxFault, spot: Spot) => never}
 */
const crashAtSyntax = (fault, spot) => stopAtFault(fault, `${pointAt(spot)}\nSyntaxError: ${fault.message}`);

/** @type {(fault: SyntaxFault, report: string) => never} */
function stopAtFault(fault, report) {
  print(report);
  return binding('source').stopAtSyntaxError(fault);
}

/** What Node says on stderr when the process ends with the entry still waiting. */
function warnOfStuckAwaits() {
  for (const site of binding('source').stuckAwaits()) {
    host.write(2, `Warning: Detected unsettled top-level await at ${pointAt(startOf(site))}\n\n\n`);
  }
}

module.exports = {
  crash,
  crashAtSyntax,
  madeAt,
  noteCaughtByNode,
  rethrow,
  spots,
  stopAtFault,
  summarise,
  warnOfStuckAwaits,
};
