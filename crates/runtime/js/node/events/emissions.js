// Where an `error` event that nobody listened for was emitted. Node adds that to the report if the error is fatal.
'use strict';

/** @type {WeakMap<object, { emitter: object, place: { stack?: unknown } }>} */
const emissions = new WeakMap();

/** @type {(error: Error, emitter: object) => void} */
function noteEmission(error, emitter) {
  const place = {};
  Error.captureStackTrace(place);
  emissions.set(error, { emitter, place });
}

/**
 * The lines that follow the error's own stack. Undefined if it was not emitted.
 * @param {any} error
 */
function describeEmission(error) {
  const emission = emissions.get(error);
  if (!emission) return undefined;
  const className = emission.emitter.constructor?.name;
  const subject = className === 'EventEmitter' ? '' : ` on ${className} instance`;
  const [, ...frames] = String(emission.place.stack).split('\n');
  if (frames.length === 0) frames.push('    at emit (node:events)');
  return [`Emitted 'error' event${subject} at:`, ...frames].join('\n');
}

module.exports = { describeEmission, noteEmission };
