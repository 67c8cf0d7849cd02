// How a page's console words an error that nothing handled.
'use strict';

const { placeOf, positionOf } = require('../language/places.js');
const { originOf } = require('../language/stack.js');

const host = binding('host');

/** @param {any} value */
function summarise(value) {
  try {
    if (value instanceof Error) return Error.prototype.toString.call(value);
    return typeof value === 'object' && value !== null ? `#<${value.constructor?.name ?? 'Object'}>` : String(value);
  } catch {
    return '#<Object>';
  }
}

/**
 * Where in the program an error was made.
 * @param {unknown} error
 */
function placeOfError(error) {
  for (const site of originOf(error)) {
    const place = placeOf(site);
    if (place) return positionOf(site, place);
  }
  return undefined;
}

/** @type {(heading: string, error: unknown, place?: SourceSpan) => void} */
function print(heading, error, place = placeOfError(error)) {
  const isPlain = error instanceof Error || Object(error) !== error;
  const text = isPlain ? summarise(error) : require('../web/inspect.js').inspect(error);
  const where = place ? `\n    at ${host.fileNames()[0]}:${place.line}:${place.column}` : '';
  host.write(2, `${heading} ${text}${where}\n`);
  binding('page').noteError(text, place?.line);
}

module.exports = { placeOfError, print, summarise };
