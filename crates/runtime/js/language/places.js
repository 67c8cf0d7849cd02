// Where the engine's frames are in the text as typed.
'use strict';

const { libraryPrefix } = binding('host');
const source = binding('source');

/** @type {Map<string, Place | null>} */
const places = new Map();

/** @param {EngineSite} site */
const isLibrary = (site) => site.getFileName()?.startsWith(libraryPrefix) === true;

/** @param {EngineSite | undefined} site */
const isInPackage = (site) => site?.getFileName()?.includes('/node_modules/') === true;

/**
 * Null unless the frame is in one of the program's files.
 * @param {EngineSite | undefined} site
 */
function placeOf(site) {
  const id = site?.getFileName();
  if (!site || !id) return null;
  const [line, column] = [Math.max(site.getLineNumber(), 1), Math.max(site.getColumnNumber(), 1)];
  const key = `${id}:${line}:${column}`;
  if (!places.has(key)) places.set(key, source.describe(id, line, column));
  return places.get(key) ?? null;
}

/**
 * The likeliest operation of one of these kinds.
 * @param {Place | null} place
 * @param {...Operation['kind']} kinds
 */
const operationAt = (place, ...kinds) => place?.operations.find(({ kind }) => kinds.includes(kind));

/**
 * For an error that the engine threw, where the operation that failed is.
 * @type {WeakMap<EngineSite, SourceSpan>}
 */
const failures = new WeakMap();

/**
 * Where V8 would say that a frame is: at the operation that failed, or else at the call in progress.
 * @type {(site: EngineSite, place: Place) => SourceSpan}
 */
const positionOf = (site, place) => failures.get(site) ?? (operationAt(place, 'call', 'new') ?? place).at;

module.exports = { failures, isInPackage, isLibrary, operationAt, placeOf, positionOf };
